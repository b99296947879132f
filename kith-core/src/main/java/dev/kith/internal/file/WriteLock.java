package dev.kith.internal.file;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * The sole right, among all threads and processes, to write one file. It is the operating system's lock on a file
 * beside that one, so it ends with its process.
 *
 * <p>The holder deletes the lock file as it leaves, so one who waited may wake up holding a file that has no name.
 * Each therefore writes a token into the file that it locked, and starts again unless the name leads to that token.
 */
final class WriteLock implements AutoCloseable {
    /** The system's locks belong to a whole process, so its threads take turns here first. */
    private static final Map<Path, Thread> HOLDERS = new HashMap<>();

    private final Path path;
    private final FileChannel locked;

    /** Stays open, since closing any handle to a file releases the process's lock on it. */
    private final InputStream witness;

    private WriteLock(Path path, FileChannel locked, InputStream witness) {
        this.path = path;
        this.locked = locked;
        this.witness = witness;
        ExitCleanup.add(path);
    }

    /** Waits for the lock that has this real path. */
    static WriteLock acquire(Path path) throws IOException {
        enter(path);
        WriteLock lock = null;
        try {
            while (lock == null) {
                lock = attempt(path);
            }
            return lock;
        } finally {
            if (lock == null) {
                leave(path);
            }
        }
    }

    @Override
    public void close() throws IOException {
        ExitCleanup.remove(path);
        try (locked;
                witness) {
            Files.deleteIfExists(path);
        } finally {
            leave(path);
        }
    }

    private static @Nullable WriteLock attempt(Path path) throws IOException {
        byte[] token = Long.toHexString(ThreadLocalRandom.current().nextLong() | Long.MIN_VALUE)
                .getBytes(US_ASCII);
        FileChannel locked = FileChannel.open(path, CREATE, WRITE, LinkOption.NOFOLLOW_LINKS);
        InputStream witness = InputStream.nullInputStream();
        WriteLock lock = null;
        try {
            // The locked byte lies past the token, since some systems forbid reading a locked range.
            locked.lock(token.length, 1, false);
            FileBody.write(ByteBuffer.wrap(token), locked);
            witness = Files.newInputStream(path);
            if (Arrays.equals(witness.readNBytes(token.length), token)) {
                lock = new WriteLock(path, locked, witness);
            }
            return lock;
        } catch (NoSuchFileException e) {
            return null;
        } finally {
            if (lock == null) {
                witness.close();
                locked.close();
            }
        }
    }

    private static void enter(Path path) throws InterruptedIOException {
        synchronized (HOLDERS) {
            if (Thread.currentThread().equals(HOLDERS.get(path))) {
                throw new IllegalStateException("a file cannot be saved or updated from within its own update");
            }
            while (HOLDERS.putIfAbsent(path, Thread.currentThread()) != null) {
                try {
                    HOLDERS.wait();
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    throw new InterruptedIOException("interrupted while waiting for " + path);
                }
            }
        }
    }

    private static void leave(Path path) {
        synchronized (HOLDERS) {
            HOLDERS.remove(path);
            HOLDERS.notifyAll();
        }
    }
}
