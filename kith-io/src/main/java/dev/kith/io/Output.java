package dev.kith.io;

import dev.kith.internal.file.FileReplacement;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Where results go. A file appears whole or not at all: the bytes go to a hidden file beside it, which {@link #commit}
 * renames and {@link #close} otherwise deletes. A failed write throws a {@link DataException}.
 */
public final class Output implements AutoCloseable {
    /** The reader of a pipe has gone, as {@code head} does once it has enough. A command should end quietly. */
    public static final class ClosedPipeException extends RuntimeException {
        ClosedPipeException(IOException cause) {
            super("the pipe was closed", cause);
        }
    }

    private final String name;
    private final Path place;
    private final OutputStream sink;
    private final @Nullable FileReplacement replacement;
    private final OutputStream stream = new Reporting();

    private Output(String name, Path place, OutputStream sink, @Nullable FileReplacement replacement) {
        this.name = name;
        this.place = place;
        this.sink = sink;
        this.replacement = replacement;
    }

    /** Writes to a file, which keeps its old content until the commit. A device or a pipe is written directly. */
    public static Output toFile(Path file) {
        try {
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                return new Output(file.toString(), file, Files.newOutputStream(file), null);
            }
            FileReplacement replacement = FileReplacement.of(file);
            return new Output(file.toString(), file, Channels.newOutputStream(replacement.channel()), replacement);
        } catch (IOException e) {
            throw new DataException(file.toString(), "cannot write the file", e);
        }
    }

    /** Writes to the process's standard output. Unlike {@link System#out}, this does not hide failures. */
    public static Output standard() {
        OutputStream sink = new FileOutputStream(FileDescriptor.out) {
            @Override
            public void close() {
                // The descriptor belongs to the process.
            }
        };
        return new Output("standard output", Path.of("/dev/stdout"), sink, null);
    }

    /**
     * Whether two outputs would end in the same file, whatever links lead there. Neither need exist yet.
     *
     * @param one a file to write
     * @param other another
     * @throws IOException if the folder of either is missing
     */
    public static boolean isSameTarget(Path one, Path other) throws IOException {
        if (Files.exists(one) && Files.exists(other)) {
            return Files.isRegularFile(one) && Files.isSameFile(one, other);
        }
        return FileReplacement.realPath(one).equals(FileReplacement.realPath(other));
    }

    /** The stream to write to. It has no buffer, since Kith's writers have their own, and closing it does nothing. */
    public OutputStream stream() {
        return stream;
    }

    /** Makes what was written durable, and puts it in the file's place. */
    public void commit() {
        try {
            if (replacement != null) {
                replacement.commit();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Discards a file that was not committed. */
    @Override
    public void close() {
        try {
            sink.close();
            if (replacement != null) {
                replacement.close();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private RuntimeException failure(IOException cause) {
        return replacement == null && isPipe(cause)
                ? new ClosedPipeException(cause)
                : new DataException(name, "cannot write the results", cause);
    }

    /** Asks the file system where it can, since the system's message is in the user's language. */
    private boolean isPipe(IOException cause) {
        int typeMask = 0xF000;
        int pipe = 0x1000;
        int socket = 0xC000;
        try {
            int type = (Integer) Files.getAttribute(place, "unix:mode") & typeMask;
            return type == pipe || type == socket;
        } catch (IOException | UnsupportedOperationException _) {
            return String.valueOf(cause.getMessage()).toLowerCase(Locale.ROOT).contains("pipe");
        }
    }

    private final class Reporting extends OutputStream {
        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int from, int length) {
            try {
                sink.write(bytes, from, length);
            } catch (IOException e) {
                throw failure(e);
            }
        }
    }
}
