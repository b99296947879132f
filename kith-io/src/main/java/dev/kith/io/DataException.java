package dev.kith.io;

import java.io.EOFException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** A file that cannot be read or written as asked. The message is one sentence that names the place and the cause. */
public final class DataException extends RuntimeException {
    /** A problem at a place, such as "wine.csv, line 3". */
    public DataException(String place, String problem) {
        super(place + ": " + problem);
    }

    /** A failure of the file system or of a format's library, in plain words. */
    public DataException(String place, String problem, Exception cause) {
        super(place + ": " + problem + " (" + reason(cause) + ")", cause);
    }

    private static String reason(Exception cause) {
        return switch (cause) {
            case NoSuchFileException _ -> "no such file or folder";
            case AccessDeniedException _ -> "permission denied";
            case EOFException _ -> "it ends early, so it may have been cut";
            case FileSystemException e when e.getReason() != null -> e.getReason();
            default ->
                Objects.requireNonNullElse(cause.getMessage(), "it is damaged")
                        .lines()
                        .findFirst()
                        .orElse("");
        };
    }
}
