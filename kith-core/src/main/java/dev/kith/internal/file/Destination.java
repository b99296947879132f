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
    private final boolean isLasting;
    private final WriteLock lock;

    private Destination(Path given, Path path, boolean isLasting) throws IOException {
        this.given = given;
        this.path = path;
        this.isLasting = isLasting;
        this.lock = WriteLock.acquire(beside(path, "lock"), isLasting);
    }

    /** Waits until nobody else is saving there. A symbolic link is followed, and stays a link. */
    public static Destination lock(Path path) throws IOException {
        return lock(path, false);
    }

    /** Locks a path for as long as a store is open. Other writers are refused meanwhile, and do not wait. */
    public static Destination lockForStore(Path path) throws IOException {
        return lock(path, true);
    }

    private static Destination lock(Path path, boolean isLasting) throws IOException {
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
            return new Destination(path, FileReplacement.realPath(path), isLasting);
        } catch (IOException e) {
            throw failure(path, e);
        }
    }

    /** The path without links. */
    public Path path() {
        return path;
    }

    /**
     * Saves sections. If they name no log, the logs beside the file are deleted.
     *
     * @param base what was last read from or written to some file, which may be this one
     * @param whenWritten runs once the sections are no longer needed, before a new file takes the old one's place
     */
    public SavedFile save(String kind, Sections sections, @Nullable SavedFile base, Runnable whenWritten)
            throws IOException {
        try {
            Path draft = beside(path, "tmp");
            Files.deleteIfExists(draft);
            FileImage image = base == null ? null : FileImage.append(path, sections, base, isLasting);
            if (image == null) {
                image = FileImage.of(kind, sections);
                replace(draft, image, whenWritten);
            }
            if (!sections.has(WriteAheadLog.SECTION)) {
                LogFile.deleteAll(path);
            }
            return image.saved();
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
            image.write(replacement.channel(), isLasting);
            whenWritten.run();
            replacement.commit();
        }
    }

    /** The name is fixed, so the next save clears away what a killed one left. */
    static Path beside(Path path, String suffix) {
        return path.resolveSibling("." + path.getFileName() + "." + suffix);
    }

    private static IOException failure(Path path, IOException cause) {
        String reason = cause instanceof AccessDeniedException
                ? "permission to write in its directory is denied"
                : Objects.requireNonNullElse(cause.getMessage(), "it was interrupted");
        return new IOException(path + " cannot be saved: " + reason, cause);
    }
}
