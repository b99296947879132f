package dev.kith.io.internal.source;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that can be read again and again, from any thread. Few bytes are held in memory. Many stay in their file or,
 * if they came from a stream, go to a temporary one. The garbage collector closes that file.
 */
public final class FileContent {
    private static final int MAX_IN_MEMORY = 4 << 20;
    private static final Set<String> COMPRESSIONS = Set.of("gz", "zst", "xz", "bz2");

    private final String name;
    private final String fileName;
    private final byte[] bytes;
    private final @Nullable FileChannel channel;
    private final long size;

    private FileContent(String name, byte[] bytes) {
        this.name = name;
        this.fileName = name;
        this.bytes = bytes;
        this.channel = null;
        this.size = bytes.length;
    }

    private FileContent(String name, FileChannel channel) throws IOException {
        this.name = name;
        this.fileName = name;
        this.bytes = new byte[0];
        this.channel = channel;
        this.size = channel.size();
    }

    private FileContent(FileContent same, String name, String fileName) {
        this.name = name;
        this.fileName = fileName;
        this.bytes = same.bytes;
        this.channel = same.channel;
        this.size = same.size;
    }

    /** Writes bytes to a stream. */
    public interface Producer {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Writes text. */
    public interface TextProducer {
        void writeTo(Writer out) throws IOException;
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
        return of(name, Long.MAX_VALUE, in::transferTo);
    }

    /** What is unpacked or converted from these bytes, under the same name. */
    public FileContent derive(Producer producer) {
        return of(name, ReadLimits.unpackedBytes(size), producer).named(name, fileName);
    }

    /** The same for text, as UTF-8. */
    public FileContent deriveText(TextProducer producer) {
        return derive(out -> {
            Writer text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
            producer.writeTo(text);
            text.flush();
        });
    }

    private static FileContent of(String name, long limit, Producer producer) {
        try (SpoolStream out = new SpoolStream(name, MAX_IN_MEMORY, limit)) {
            producer.writeTo(out);
            FileChannel spool = out.detach();
            return spool == null ? new FileContent(name, out.buffered()) : new FileContent(name, spool);
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    /** The same bytes, with a name for messages and a name whose ending may show the format. */
    public FileContent named(String name, String fileName) {
        return new FileContent(this, name, fileName);
    }

    /** The ending of the file's name in lower case, without its dot, and without that of a compression. */
    public String ending() {
        List<String> parts = List.of(fileName.toLowerCase(Locale.ROOT).split("\\.", -1));
        return parts.size() > 2 && COMPRESSIONS.contains(parts.getLast())
                ? parts.get(parts.size() - 2)
                : parts.size() > 1 ? parts.getLast() : "";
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
        return hasAt(0, magic);
    }

    public boolean hasAt(long offset, String magic) {
        byte[] found = new byte[magic.length()];
        return read(offset, found, found.length) == found.length
                && new String(found, StandardCharsets.ISO_8859_1).equals(magic);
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

    /** The same bytes in a file, for a library that needs one. */
    public FileContent inFile() throws IOException {
        if (channel != null) {
            return this;
        }
        FileChannel file = SpoolStream.temporaryFile();
        Channels.newOutputStream(file).write(bytes);
        return new FileContent(name, file);
    }

    /** The open file, unless the bytes are in memory. */
    public Optional<FileChannel> channel() {
        return Optional.ofNullable(channel);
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
