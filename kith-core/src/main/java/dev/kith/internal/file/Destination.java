package dev.kith.internal.file;


import dev.kith.internal.store.Sections;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A path that is locked for saving. Whatever happens during a save, it leads to the old content or the new. */
public final class Destination implements AutoCloseable {
    private final Path given;
    private final Path path;
    private final WriteLock lock;

    private Destination(Path given, Path path) throws IOException {
        this.given = given;
        this.path = path;
        this.lock = WriteLock.acquire(beside("lock"));
    }

    /** Waits until nobody else is saving there. A symbolic link is followed, and stays a link. */
    public static Destination lock(Path path) throws IOException {
        Path directory = path.toAbsolutePath().getParent();
        if (directory == null || (Files.exists(path) && !Files.isRegularFile(path))) {
            throw new IOException(path + " cannot be saved: it is not a regular file");
        }
        if (!Files.isDirectory(directory)) {
            throw new IOException(path + " cannot be saved: its directory does not exist");
        }
        if (Files.exists(path) && !Files.isWritable(path)) {
            throw new IOException(path + " cannot be saved: it is read-only");
        }
        try {
            return new Destination(path, FileReplacement.realPath(path));
        } catch (IOException e) {
            throw failure(path, e);
        }
    }

    /**
     * Saves sections, some of which may lie in {@code base}.
     *
     * @param whenWritten runs once the sections are no longer needed, before a new file takes the old one's place
     */
    public void save(String kind, Sections sections, @Nullable Container base, Runnable whenWritten)
            throws IOException {
        try {
            Path draft = beside("tmp");
            Files.deleteIfExists(draft);
            if (base == null || !FileImage.append(path, sections, base)) {
                replace(draft, FileImage.of(kind, sections), whenWritten);
            }
        } catch (IOException e) {
            throw failure(given, e);
        }
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    private void replace(Path draft, FileImage image, Runnable whenWritten) throws IOException {
        try (FileReplacement replacement = new FileReplacement(path, draft)) {
            image.write(replacement.channel());
            whenWritten.run();
            replacement.commit();
        }
    }

    /** The name is fixed, so the next save clears away what a killed one left. */
    private Path beside(String suffix) {
        return path.resolveSibling("." + path.getFileName() + "." + suffix);
    }

    private static IOException failure(Path path, IOException cause) {
        String reason = cause instanceof AccessDeniedException
                ? "permission to write in its directory is denied"
                : Objects.requireNonNullElse(cause.getMessage(), "it was interrupted");
        return new IOException(path + " cannot be saved: " + reason, cause);
    }
}
