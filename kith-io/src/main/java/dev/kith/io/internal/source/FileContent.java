package dev.kith.io.internal.source;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that can be read again and again, from any thread. Few bytes are held in memory. Many stay in their file or,
 * if they came from a stream, go to a temporary one. The garbage collector closes that file.
 */
public final class FileContent {
    private static final int MAX_IN_MEMORY = 4 << 20;

    private final String name;
    private final byte[] bytes;
    private final @Nullable FileChannel channel;
    private final long size;

    private FileContent(String name, byte[] bytes) {
        this.name = name;
        this.bytes = bytes;
        this.channel = null;
        this.size = bytes.length;
    }

    private FileContent(String name, FileChannel channel) throws IOException {
        this.name = name;
        this.bytes = new byte[0];
        this.channel = channel;
        this.size = channel.size();
    }

    public static FileContent of(Path file) {
        String name = file.toString();
        try {
            if (Files.isRegularFile(file) && Files.size(file) > MAX_IN_MEMORY) {
                return new FileContent(name, FileChannel.open(file));
            }
            if (Files.isDirectory(file)) {
                throw new FormatException(name, "this is a folder, not a file");
            }
            try (InputStream in = Files.newInputStream(file)) {
                return of(in, name);
            }
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    public static FileContent of(InputStream in, String name) {
        try {
            byte[] head = in.readNBytes(MAX_IN_MEMORY);
            if (head.length < MAX_IN_MEMORY) {
                return new FileContent(name, head);
            }
            FileChannel spool = spool();
            try {
                OutputStream out = Channels.newOutputStream(spool);
                for (int count = head.length; count > 0; count = in.readNBytes(head, 0, head.length)) {
                    out.write(head, 0, count);
                }
                return new FileContent(name, spool);
            } catch (IOException | RuntimeException e) {
                spool.close();
                throw e;
            }
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    /** A temporary file that is deleted when it is closed. */
    public static FileChannel spool() throws IOException {
        return FileChannel.open(
                Files.createTempFile("kith-", ".tmp"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    public static FormatException unreadable(String name, Exception cause) {
        return new FormatException(name, "cannot read the file", cause);
    }

    public String name() {
        return name;
    }

    public long size() {
        return size;
    }

    /** Fills the start of {@code into} from {@code offset}, and returns the count, which is short only at the end. */
    public int read(long offset, byte[] into, int length) {
        return read(offset, ByteBuffer.wrap(into, 0, length));
    }

    /** The first bytes, each as one character. */
    public String head(int length) {
        byte[] head = new byte[(int) Math.min(length, size)];
        read(0, head, head.length);
        return new String(head, StandardCharsets.ISO_8859_1);
    }

    public boolean startsWith(String magic) {
        return head(magic.length()).equals(magic);
    }

    /** The last bytes, each as one character. */
    public String tail(int length) {
        byte[] tail = new byte[(int) Math.min(length, size)];
        read(size - tail.length, tail, tail.length);
        return new String(tail, StandardCharsets.ISO_8859_1);
    }

    public boolean endsWith(String magic) {
        return tail(magic.length()).equals(magic);
    }

    /** The open file, unless the bytes are in memory. */
    public Optional<FileChannel> channel() {
        return Optional.ofNullable(channel);
    }

    /** Calls on a format's library, which may answer a damaged file with any exception. */
    public <T> T through(Callable<T> library) {
        try {
            return library.call();
        } catch (FormatException | CancellationException e) {
            throw e;
        } catch (Exception e) {
            throw new FormatException(name, "cannot read the file, which may have been cut or damaged", e);
        }
    }

    /** The bytes from {@code offset} on, outside the heap. Those of a file are mapped, not read. */
    public MemorySegment segment(long offset) {
        try {
            if (channel != null) {
                return channel.map(FileChannel.MapMode.READ_ONLY, offset, size - offset, Arena.ofAuto());
            }
            return Arena.ofAuto()
                    .allocate(size - offset, Long.BYTES)
                    .copyFrom(MemorySegment.ofArray(bytes).asSlice(offset));
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    /** The bytes from {@code offset} on, as a stream that needs no closing. */
    public InputStream stream(long offset) {
        return new InputStream() {
            private long position = offset;

            @Override
            public int read() {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
            }

            @Override
            public int read(byte[] into, int from, int length) {
                int count = FileContent.this.read(position, ByteBuffer.wrap(into, from, length));
                position += count;
                return count == 0 && length > 0 ? -1 : count;
            }

            @Override
            public int available() {
                return Math.clamp(size - position, 0, Integer.MAX_VALUE);
            }
        };
    }

    public FileContent gunzip() {
        try (InputStream in = new GZIPInputStream(stream(0), 1 << 16)) {
            return of(in, name);
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    public FormatException changed() {
        return new FormatException(name, "the file changed while it was being read");
    }

    private int read(long offset, ByteBuffer into) {
        int count = Math.clamp(size - offset, 0, into.remaining());
        if (channel == null) {
            into.put(bytes, (int) Math.min(offset, size), count);
            return count;
        }
        into.limit(into.position() + count);
        try {
            while (into.hasRemaining()) {
                if (channel.read(into, offset + count - into.remaining()) < 0) {
                    throw changed();
                }
            }
            return count;
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }
}
