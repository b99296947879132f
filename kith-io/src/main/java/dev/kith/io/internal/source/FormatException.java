package dev.kith.io.internal.source;

import dev.kith.io.note.Remedy;
import java.io.EOFException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A fault in a file. The API rethrows it as a {@code DataException}. */
public class FormatException extends RuntimeException {
    private final @Nullable Remedy remedy;

    public FormatException(String place, String problem) {
        this(place, problem, (Remedy) null);
    }

    public FormatException(String place, String problem, @Nullable Remedy remedy) {
        super(place + ": " + problem);
        this.remedy = remedy;
    }

    /** A failure of the file system or of a format's library. */
    public FormatException(String place, String problem, Exception cause) {
        super(place + ": " + problem + " (" + reason(cause) + ")", cause);
        this.remedy = null;
    }

    public @Nullable Remedy remedy() {
        return remedy;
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
