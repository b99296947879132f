package dev.kith.internal.file;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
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
 *
 * <p>A store holds the lock for as long as it is open, and says so by locking a second byte. Waiters poll both.
 */
final class WriteLock implements AutoCloseable {
    /** The locked bytes lie past the token, since some systems forbid reading a locked range. */
    private static final long WRITER_BYTE = 16;

    private static final long STORE_BYTE = 17;
    private static final int POLL_MILLIS = 2;

    /** The system's locks belong to a whole process, so its threads take turns here first. */
    private static final Map<Path, Holder> HOLDERS = new HashMap<>();

    private final Path path;
    private final FileChannel locked;

    /** Stays open, since closing any handle to a file releases the process's lock on it. */
    private final InputStream witness;

    private record Holder(Thread thread, boolean isLasting) {}

    private WriteLock(Path path, FileChannel locked, InputStream witness) {
        this.path = path;
        this.locked = locked;
        this.witness = witness;
    }

    /** Waits for the lock that has this real path, unless a store holds it. */
    static WriteLock acquire(Path path, boolean isLasting) throws IOException {
        enter(path, isLasting);
        WriteLock lock = null;
        try {
            while (lock == null) {
                lock = attempt(path, isLasting);
            }
            if (!isLasting) {
                ExitCleanup.add(path);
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

    private static @Nullable WriteLock attempt(Path path, boolean isLasting) throws IOException {
        byte[] token = Long.toHexString(ThreadLocalRandom.current().nextLong() | Long.MIN_VALUE)
                .getBytes(US_ASCII);
        FileChannel locked = FileChannel.open(path, CREATE, READ, WRITE, LinkOption.NOFOLLOW_LINKS);
        InputStream witness = InputStream.nullInputStream();
        WriteLock lock = null;
        try {
            await(locked);
            if (isLasting) {
                locked.lock(STORE_BYTE, 1, false);
            }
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

    private static void await(FileChannel channel) throws IOException {
        while (channel.tryLock(WRITER_BYTE, 1, false) == null) {
            try (FileLock probe = channel.tryLock(STORE_BYTE, 1, true)) {
                if (probe == null) {
                    throw new IOException("another process has it open as a store, and only one may write");
                }
            }
            try {
                Thread.sleep(POLL_MILLIS);
            } catch (InterruptedException _) {
                throw interrupted();
            }
        }
    }

    private static InterruptedIOException interrupted() {
        Thread.currentThread().interrupt();
        return new InterruptedIOException("interrupted while waiting for another writer");
    }

    private static void enter(Path path, boolean isLasting) throws IOException {
        synchronized (HOLDERS) {
            Holder own = new Holder(Thread.currentThread(), isLasting);
            for (Holder other = HOLDERS.putIfAbsent(path, own); other != null; other = HOLDERS.putIfAbsent(path, own)) {
                if (other.isLasting) {
                    throw new IOException("this process has it open as a store, and only that may write");
                }
                if (other.thread.equals(own.thread)) {
                    throw new IllegalStateException("a file cannot be saved or updated from within its own update");
                }
                try {
                    HOLDERS.wait();
                } catch (InterruptedException _) {
                    throw interrupted();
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
