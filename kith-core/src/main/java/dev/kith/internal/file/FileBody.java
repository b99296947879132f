package dev.kith.internal.file;

import dev.kith.internal.store.Memory;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.zip.CRC32C;

/** The bytes between the header and the directory, as pieces of memory that follow one another. */
final class FileBody {
    /** Each block has its own checksum, so that an append redoes only the last. */
    static final int BLOCK = 1 << 20;

    private static final int ALIGNMENT = 64;
    private static final int MAX_WRITE_BYTES = 8 * BLOCK;
    private static final MemorySegment PADDING = Memory.collected(ALIGNMENT);

    private final NavigableMap<Long, MemorySegment> pieces = new TreeMap<>();
    private long length;

    /** Takes a stretch of bytes, which is valid only during the call. */
    private interface Reader<E extends Exception> {
        void read(ByteBuffer bytes) throws E;
    }

    /** A body whose bytes before a block are not at hand, and are never read. */
    FileBody(int firstBlock) {
        length = (long) firstBlock * BLOCK;
    }

    static int blocks(long length) {
        return Math.toIntExact(Math.ceilDiv(length, BLOCK));
    }

    static int checksum(MemorySegment small) {
        CRC32C crc = new CRC32C();
        crc.update(small.asByteBuffer());
        return (int) crc.getValue();
    }

    static void write(ByteBuffer bytes, WritableByteChannel channel) throws IOException {
        while (bytes.hasRemaining()) {
            channel.write(bytes);
        }
    }

    long length() {
        return length;
    }

    /** Adds a piece at the next cache line, and returns where it starts. */
    long add(MemorySegment piece) {
        append(PADDING.asSlice(0, Math.floorMod(-length, ALIGNMENT)));
        append(piece);
        return length - piece.byteSize();
    }

    /** The checksum of each block, where those of the first few are known. */
    int[] checksums(int[] known) {
        int[] checksums = Arrays.copyOf(known, blocks(length));
        for (int block = known.length; block < checksums.length; block++) {
            CRC32C crc = new CRC32C();
            long start = (long) block * BLOCK;
            this.<RuntimeException>read(start, Math.min(length, start + BLOCK), crc::update);
            checksums[block] = (int) crc.getValue();
        }
        return checksums;
    }

    /** Fills a buffer from a place in a file, and says whether the file was long enough. */
    static boolean read(FileChannel channel, long position, ByteBuffer bytes) throws IOException {
        for (long at = position; bytes.hasRemaining(); ) {
            // The JDK reads into the heap through a direct buffer of the same size, which it keeps.
            int count = channel.read(bytes.slice(bytes.position(), Math.min(BLOCK, bytes.remaining())), at);
            if (count < 0) {
                return false;
            }
            bytes.position(bytes.position() + count);
            at += count;
        }
        return true;
    }

    /** Writes all from a place on. A paced write flushes as it goes, so that no other flush waits long behind it. */
    void write(long from, WritableByteChannel channel, boolean isPaced) throws IOException {
        read(from, length, bytes -> {
            boolean isLarge = bytes.remaining() >= BLOCK;
            write(bytes, channel);
            if (isPaced && isLarge && channel instanceof FileChannel file) {
                file.force(false);
            }
        });
    }

    private void append(MemorySegment piece) {
        if (piece.byteSize() > 0) {
            pieces.put(length, piece);
            length += piece.byteSize();
        }
    }

    private <E extends Exception> void read(long from, long to, Reader<E> reader) throws E {
        for (long at = from; at < to; ) {
            Map.Entry<Long, MemorySegment> piece = pieces.floorEntry(at);
            MemorySegment rest = piece.getValue().asSlice(at - piece.getKey());
            long size = Math.min(Math.min(rest.byteSize(), to - at), MAX_WRITE_BYTES);
            reader.read(rest.asSlice(0, size).asByteBuffer());
            at += size;
        }
    }
}
