package dev.kith.internal.file;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * One file of a store's log, open for reading: a header, frames, and perhaps zeros. A frame's checksum covers the log's id and
 * the frame's position, so neither stale bytes nor a user's data can pass for a frame.
 *
 * @param id random, and named by the store's file
 * @param previous the id of the log that this one continues
 */
record LogFile(Path path, FileChannel channel, long id, long previous) implements AutoCloseable {
    static final int HEADER_BYTES = 28;
    static final int FRAME_HEADER_BYTES = 12;

    /** The bytes 89 "KLOG" CR LF 1A. */
    private static final long MAGIC = 0x1A0A0D474F4C4B89L;

    private static final int SCAN_BYTES = 1 << 16;

    /** The log of a store's file. */
    static Path current(Path store) {
        return store.resolveSibling(store.getFileName() + ".wal");
    }

    /** The log that takes the changes while a checkpoint is under way. */
    static Path next(Path store) {
        return store.resolveSibling(store.getFileName() + ".wal-next");
    }

    /** Opens a log, or returns null if the path holds none with a sound header. */
    static @Nullable LogFile open(Path path) throws IOException {
        if (!Files.isRegularFile(path)) {
            return null;
        }
        FileChannel channel;
        try {
            channel = FileChannel.open(path);
        } catch (NoSuchFileException _) {
            return null;
        }
        LogFile log = null;
        try {
            ByteBuffer bytes = buffer(HEADER_BYTES);
            boolean isWhole = FileBody.read(channel, 0, bytes);
            long id = bytes.getLong(Long.BYTES);
            long previous = bytes.getLong(2 * Long.BYTES);
            log = isWhole && bytes.flip().equals(header(id, previous))
                    ? new LogFile(path, channel, id, previous)
                    : null;
            return log;
        } finally {
            if (log == null) {
                channel.close();
            }
        }
    }

    /** Deletes the logs of a file that no longer needs them. A user's file of the same name stays. */
    static void deleteAll(Path store) throws IOException {
        for (Path path : List.of(next(store), current(store))) {
            try (LogFile log = open(path)) {
                if (log != null) {
                    Files.delete(path);
                }
            }
        }
    }

    static ByteBuffer header(long id, long previous) {
        ByteBuffer header = buffer(HEADER_BYTES).putLong(MAGIC).putLong(id).putLong(previous);
        return header.putInt(checksum(header.duplicate().flip())).flip();
    }

    /** A payload with its length and checksums in front. */
    static ByteBuffer frame(long id, long position, byte[] payload) {
        int checksum = checksum(ByteBuffer.wrap(payload));
        return buffer(FRAME_HEADER_BYTES + payload.length)
                .putInt(payload.length)
                .putInt(checksum)
                .putInt(seal(id, position, payload.length, checksum))
                .put(payload)
                .flip();
    }

    /**
     * Hands over the payload of each frame in the first {@code size} bytes.
     *
     * @return whether they end with a whole frame, and not with zeros or a torn one
     * @throws IOException if a sound frame follows a bad one, which no crash can cause
     */
    boolean replay(long size, Consumer<byte[]> payloads) throws IOException {
        for (long at = HEADER_BYTES; at < size; ) {
            byte[] payload = payloadAt(at, size);
            if (payload == null) {
                if (!hasFrameAfter(at, size)) {
                    return false;
                }
                // A writer may have filled the zeros here since they were read.
                payload = payloadAt(at, size);
            }
            if (payload == null) {
                throw Container.damaged(path.toString(), "the change at byte " + at + " does not match its checksum");
            }
            payloads.accept(payload);
            at += FRAME_HEADER_BYTES + payload.length;
        }
        return true;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    private byte @Nullable [] payloadAt(long at, long size) throws IOException {
        ByteBuffer header = buffer(FRAME_HEADER_BYTES);
        if (!FileBody.read(channel, at, header)
                || !isSealed(header, 0, at)
                || header.getInt(0) > size - at - FRAME_HEADER_BYTES) {
            return null;
        }
        byte[] payload = new byte[header.getInt(0)];
        return FileBody.read(channel, at + FRAME_HEADER_BYTES, ByteBuffer.wrap(payload))
                        && checksum(ByteBuffer.wrap(payload)) == header.getInt(Integer.BYTES)
                ? payload
                : null;
    }

    private boolean hasFrameAfter(long bad, long size) throws IOException {
        ByteBuffer window = buffer(SCAN_BYTES + FRAME_HEADER_BYTES);
        for (long start = bad + 1; start < size; start += SCAN_BYTES) {
            var _ = FileBody.read(
                    channel, start, window.clear().limit((int) Math.min(window.capacity(), size - start)));
            for (int offset = 0; offset + FRAME_HEADER_BYTES <= window.position(); offset++) {
                if (isSealed(window, offset, start + offset) && payloadAt(start + offset, size) != null) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean isSealed(ByteBuffer bytes, int offset, long position) {
        int length = bytes.getInt(offset);
        return length > 0
                && bytes.getInt(offset + 2 * Integer.BYTES)
                        == seal(id, position, length, bytes.getInt(offset + Integer.BYTES));
    }

    private static int seal(long id, long position, int length, int checksum) {
        return checksum(buffer(3 * Long.BYTES)
                .putLong(id)
                .putLong(position)
                .putInt(length)
                .putInt(checksum)
                .flip());
    }

    private static int checksum(ByteBuffer bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes);
        return (int) crc.getValue();
    }

    private static ByteBuffer buffer(int bytes) {
        return ByteBuffer.allocate(bytes).order(LITTLE_ENDIAN);
    }
}
