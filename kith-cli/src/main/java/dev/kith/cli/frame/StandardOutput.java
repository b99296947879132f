package dev.kith.cli.frame;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Standard output that reports its failures, which {@code System.out} hides. */
final class StandardOutput extends OutputStream {
    private final FileOutputStream out = new FileOutputStream(FileDescriptor.out);

    /** The reader has had enough, as {@code head} does. */
    static final class ClosedPipe extends IOException {}

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        try {
            out.write(bytes, offset, length);
        } catch (IOException e) {
            throw isPipe() ? new ClosedPipe() : new IOException("cannot write the output: " + e.getMessage(), e);
        }
    }

    /** The system's message for a closed pipe varies with the language, but no pipe has a position. */
    private boolean isPipe() {
        try {
            return out.getChannel().position() < 0;
        } catch (IOException _) {
            return true;
        }
    }
}
