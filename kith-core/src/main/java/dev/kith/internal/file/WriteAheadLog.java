package dev.kith.internal.file;

import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Appends frames to a store's log. Each is flushed before the next is written, so only the last can be torn.
 *
 * <p>Small frames overwrite zeros that were written ahead. Their flush then changes neither the file's size nor its
 * blocks, so it need not wait for the file system's journal.
 *
 * <p>A checkpoint starts a {@linkplain #successor successor}, saves all that the old log holds in the store's file,
 * which then names the successor, and at last {@linkplain #promote promotes} that over the old log.
 */
public final class WriteAheadLog implements AutoCloseable {
    /** The section of a store's file that holds the id of the first log to replay. A closed store has none. */
    public static final String SECTION = "index/log";

    /** The most bytes in a frame's payload. */
    public static final int MAX_PAYLOAD_BYTES = 1 << 30;

    /** The JDK copies a write through a direct buffer of its size, which it keeps. */
    private static final int MAX_WRITE_BYTES = 1 << 20;

    private static final int MAX_PADDING = 256 << 10;

    /** Zeros are written ahead only for a frame this small, since they double the bytes that reach the disk. */
    private static final int MAX_PADDED_FRAME = 16 << 10;

    private final Path store;
    private final long id = ThreadLocalRandom.current().nextLong();
    private volatile Path path;
    private FileChannel channel;
    private volatile long size = LogFile.HEADER_BYTES;

    /** Where the zeros after the last frame end. */
    private long paddedSize;

    /** Whether a failed append may have left bytes beyond the size. */
    private boolean isDirty;

    private WriteAheadLog(Path store, Path path, long previous) throws IOException {
        this.store = store;
        this.path = path;
        Path draft = Destination.beside(store, "tmp");
        Files.deleteIfExists(draft);
        try (FileReplacement replacement = new FileReplacement(path, draft)) {
            FileReplacement.copyAccess(store, draft);
            FileBody.write(LogFile.header(id, previous), replacement.channel());
            replacement.commit();
        }
        channel = FileChannel.open(path, WRITE);
    }

    /** Starts the log of a file that names none. The caller holds the file's lock. */
    public static WriteAheadLog create(Path store) throws IOException {
        LogFile.deleteAll(store);
        for (Path path : new Path[] {LogFile.current(store), LogFile.next(store)}) {
            if (Files.exists(path)) {
                throw new IOException(store + " needs the name " + path + " for its log, but another file has it");
            }
        }
        return new WriteAheadLog(store, LogFile.current(store), 0);
    }

    public long id() {
        return id;
    }

    /** The bytes of all frames. */
    public long bytes() {
        return size - LogFile.HEADER_BYTES;
    }

    /** Writes and flushes a frame, even if the thread is interrupted. After a failure, the log is without it. */
    public synchronized void append(byte[] payload) throws IOException {
        ByteBuffer frame = LogFile.frame(id, size, payload);
        try {
            uninterruptibly(() -> write(frame));
        } catch (IOException e) {
            try {
                tidy();
            } catch (IOException again) {
                e.addSuppressed(again);
            }
            throw e;
        }
        size += frame.capacity();
    }

    /** Cuts off the zeros, and what a failed append left. No later frame is written until this has succeeded. */
    public void tidy() throws IOException {
        isDirty |= paddedSize > size;
        uninterruptibly(this::truncate);
    }

    /** A new log that continues this one. */
    public WriteAheadLog successor() throws IOException {
        return new WriteAheadLog(store, LogFile.next(store), id);
    }

    /** Whether the log that this one continues still exists. */
    public boolean isSuccessor() {
        return path.equals(LogFile.next(store));
    }

    /** Takes the place of the log that this one continues, once the store's file names this one. */
    public void promote() throws IOException {
        try {
            FileReplacement.rename(path, LogFile.current(store));
        } finally {
            path = Files.exists(path) ? path : LogFile.current(store);
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    private void write(ByteBuffer frame) throws IOException {
        truncate();
        isDirty = true;
        writeAt(size, frame);
        long end = size + frame.capacity();
        if (end > paddedSize && frame.capacity() <= MAX_PADDED_FRAME) {
            int padding = (int) Math.min(MAX_PADDING, end);
            writeAt(end, ByteBuffer.allocate(padding));
            paddedSize = end + padding;
        }
        channel.force(false);
        isDirty = false;
    }

    private void writeAt(long position, ByteBuffer bytes) throws IOException {
        for (int at = 0; at < bytes.capacity(); ) {
            at += channel.write(bytes.slice(at, Math.min(MAX_WRITE_BYTES, bytes.capacity() - at)), position + at);
        }
    }

    private void truncate() throws IOException {
        if (isDirty) {
            paddedSize = size;
            channel.truncate(size).force(false);
            isDirty = false;
        }
    }

    /** An interrupt closes a channel, and one writer's interrupt must not fail the others. */
    private void uninterruptibly(Step step) throws IOException {
        boolean wasInterrupted = false;
        try {
            while (true) {
                wasInterrupted |= Thread.interrupted();
                try {
                    channel = channel.isOpen() ? channel : FileChannel.open(path, WRITE);
                    step.run();
                    return;
                } catch (ClosedByInterruptException _) {
                    // The next round reopens it.
                }
            }
        } finally {
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private interface Step {
        void run() throws IOException;
    }
}
