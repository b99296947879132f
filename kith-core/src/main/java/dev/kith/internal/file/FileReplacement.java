package dev.kith.internal.file;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Replaces a file atomically and durably. The new content goes to a hidden file with the old one's owner, group and
 * permissions. {@link #commit} renames it; otherwise {@link #close}, or the JVM's exit, deletes it.
 */
public final class FileReplacement implements AutoCloseable {
    /** Linux follows as many. */
    private static final int MAX_LINKS = 40;

    private final Path target;
    private final Path hidden;
    private final FileChannel channel;

    /** Starts to replace a real path, through a hidden file that does not exist. */
    FileReplacement(Path target, Path hidden) throws IOException {
        this.target = target;
        this.hidden = hidden;
        this.channel = FileChannel.open(hidden, CREATE_NEW, WRITE);
        ExitCleanup.add(hidden);
        try {
            copyAccess(target, hidden);
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    /** Starts to replace a file or, if that is a link, the file that it points to. Neither need exist. */
    public static FileReplacement of(Path file) throws IOException {
        Path target = realPath(file);
        if (Files.exists(target) && !Files.isWritable(target)) {
            throw new AccessDeniedException(file.toString());
        }
        String name = ".kith-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp";
        return new FileReplacement(target, target.resolveSibling(name));
    }

    /** The path without links. The file need not exist, but its directory must. */
    public static Path realPath(Path file) throws IOException {
        Path path = file.toAbsolutePath();
        for (int links = 0; Files.isSymbolicLink(path); links++) {
            if (links == MAX_LINKS) {
                throw new FileSystemException(file.toString(), null, "its links form a loop");
            }
            path = path.resolveSibling(Files.readSymbolicLink(path));
        }
        Path directory = path.getParent();
        return directory == null || Files.exists(path)
                ? path.toRealPath()
                : directory.toRealPath().resolve(path.getFileName());
    }

    /** Takes the new content. */
    public FileChannel channel() {
        return channel;
    }

    /** Flushes the new content, and puts it in the file's place. */
    public void commit() throws IOException {
        channel.force(true);
        channel.close();
        rename(hidden, target);
    }

    /** Deletes the new content, unless it was committed. */
    @Override
    public void close() throws IOException {
        try (channel) {
            Files.deleteIfExists(hidden);
        } finally {
            ExitCleanup.remove(hidden);
        }
    }

    /** Renames atomically, and flushes the directory. */
    static void rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        Path directory = Objects.requireNonNull(to.getParent());
        // Windows cannot open a directory, and nor can a user who may only write to it.
        if (to.getFileSystem().supportedFileAttributeViews().contains("posix") && Files.isReadable(directory)) {
            try (FileChannel channel = FileChannel.open(directory)) {
                channel.force(true);
            }
        }
    }

    /** Gives a new file the permissions of another, and its group and owner as far as this user may. */
    static void copyAccess(Path from, Path to) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(to, PosixFileAttributeView.class);
        if (view == null || !Files.exists(from)) {
            return;
        }
        PosixFileAttributes old = Files.readAttributes(from, PosixFileAttributes.class);
        view.setPermissions(old.permissions());
        try {
            view.setGroup(old.group());
            view.setOwner(old.owner());
        } catch (FileSystemException _) {
            // Only a member can set a group, and only root can give a file away.
        }
    }
}
