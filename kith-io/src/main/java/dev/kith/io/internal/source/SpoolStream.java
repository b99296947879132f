package dev.kith.io.internal.source;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** Collects bytes in memory and, once they are many, in a temporary file. */
public final class SpoolStream extends OutputStream {
    private final String name;
    private final int bufferBytes;
    private final long limit;
    private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
    private @Nullable FileChannel file;
    private long size;

    SpoolStream(String name, int bufferBytes, long limit) {
        this.name = name;
        this.bufferBytes = bufferBytes;
        this.limit = limit;
    }

    /** A temporary file that is deleted when it is closed. */
    public static FileChannel temporaryFile() throws IOException {
        return FileChannel.open(
                Files.createTempFile("kith-", ".tmp"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
        size += length;
        if (size > limit) {
            throw new FormatException(name, "the file unpacks to more than the limit of " + (limit >> 20) + " MiB");
        }
        buffer.write(bytes, from, length);
        if (buffer.size() >= bufferBytes) {
            spill();
        }
    }

    /** Hands over the file with all bytes, or returns null if they are all {@link #buffered}. */
    @Nullable
    FileChannel detach() throws IOException {
        if (file != null) {
            spill();
        }
        FileChannel whole = file;
        file = null;
        return whole;
    }

    byte[] buffered() {
        return buffer.toByteArray();
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }

    private void spill() throws IOException {
        if (file == null) {
            file = temporaryFile();
        }
        buffer.writeTo(Channels.newOutputStream(file));
        buffer.reset();
    }
}
