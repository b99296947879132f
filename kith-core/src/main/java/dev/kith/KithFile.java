package dev.kith;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kith.internal.file.Container;
import dev.kith.internal.file.Destination;
import dev.kith.internal.file.FileImage;
import dev.kith.internal.file.SavedFile;
import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.segment.DurableIndex;
import dev.kith.internal.segment.LiveIndex;
import dev.kith.internal.segment.Snapshot;
import dev.kith.internal.store.Sections;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The contents of a Kith file: perhaps an index, and any named sections of your own, which share its checksums and its
 * atomic saves. For an index alone, {@link Index#save} and {@link Index#open} are enough.
 */
public final class KithFile implements AutoCloseable {
    /** The kind of a file that {@link Index#open} opens. */
    public static final String INDEX = "index";

    private final String kind;
    private final @Nullable OpenedFile source;
    private final OwnSections own = new OwnSections();

    private @Nullable Index index;

    /** The index that was read from the source, which is {@link #index} unless another was put in its place. */
    private @Nullable Index loaded;

    /** The file as it was last read or saved. */
    private @Nullable SavedFile saved;

    /** The change that {@link #update} makes. */
    @FunctionalInterface
    public interface Update {
        /** Changes the file's contents, which are then saved. */
        void apply(KithFile file) throws IOException;
    }

    private KithFile(String kind, @Nullable OpenedFile source) {
        this.kind = kind;
        this.source = source;
        if (source != null) {
            own.byName.putAll(source.ownSections());
            saved = source.saved();
        }
    }

    /** Starts a file of a kind, such as {@link #INDEX}: up to 24 small letters, digits and hyphens. */
    public static KithFile create(String kind) {
        if (!kind.matches("[a-z0-9-]{1,24}")) {
            throw new IllegalArgumentException(
                    "a kind is 1 to 24 small letters, digits and hyphens, not '" + kind + "'");
        }
        return new KithFile(kind, null);
    }

    /**
     * Maps a file into memory, after checking every byte of it. Its sections and index are valid until it is closed.
     * The index of a store includes the changes in the store's log.
     */
    public static KithFile open(Path path) throws IOException {
        return of(OpenedFile.open(path));
    }

    /** Reads what {@link #write} wrote into memory outside the heap. The result needs no closing. */
    public static KithFile read(InputStream in) throws IOException {
        return of(OpenedFile.read(in));
    }

    /** The kind of a file, from its first bytes alone. It is empty for anything that is not a Kith file. */
    public static Optional<String> kindOf(Path path) throws IOException {
        return Container.kindOf(path);
    }

    /**
     * Opens a file, changes it and saves it, while other updates and saves of it wait, in any process. If the change
     * throws, the file stays as it was. A small change to a large file writes only what is new.
     */
    public static void update(Path path, Update change) throws IOException {
        try (Destination destination = Destination.lock(path);
                KithFile file = open(path)) {
            change.apply(file);
            file.save(destination, file.indexToSave(), file::close);
        }
    }

    /** What the file is for, such as {@code index} or {@code model}. */
    public String kind() {
        return kind;
    }

    /** The file's index. Changes to it are saved with the file. */
    public Index index() throws IOException {
        return loadIndex(null);
    }

    /** The file's index, which was built with your own distance. */
    public Index index(Metric metric) throws IOException {
        return loadIndex(metric);
    }

    /** The names of your own sections, in order. */
    public synchronized List<String> names() {
        return List.copyOf(own.byName.keySet());
    }

    /** Whether there is a section of your own with this name. */
    public synchronized boolean has(String name) {
        return own.byName.containsKey(name);
    }

    /** A read-only view of a section. In a file that was opened or read, it starts at a multiple of 64 bytes. */
    public synchronized MemorySegment segment(String name) {
        if (source != null) {
            source.region().export();
        }
        return section(name);
    }

    /** A section as UTF-8 text. */
    public synchronized String text(String name) {
        return new String(section(name).toArray(Layouts.BYTE), UTF_8);
    }

    /** Makes this the file's index. What is saved is its state at the time of saving. */
    public synchronized KithFile put(Index index) {
        saved = index.equals(this.index) ? saved : null;
        this.index = index;
        return this;
    }

    /**
     * Adds or replaces a section. Its name must not begin with {@code index/}. Memory outside the heap is not copied,
     * so it must stay open and unchanged until the file is saved.
     */
    public synchronized KithFile put(String name, MemorySegment bytes) {
        own.put(name, bytes);
        return this;
    }

    /** Adds or replaces a section of text. */
    public KithFile put(String name, String text) {
        return put(name, MemorySegment.ofArray(text.getBytes(UTF_8)));
    }

    /** Removes a section, if it exists. */
    public synchronized KithFile remove(String name) {
        own.remove(name);
        return this;
    }

    /** Saves atomically and durably: after a failure or a crash, the path holds the old file or the new one. */
    public void save(Path path) throws IOException {
        save(path, indexToSave());
    }

    /** Writes the file to a stream, and leaves that open. */
    public void write(OutputStream out) throws IOException {
        try (SaveLease lease = new SaveLease(indexToSave(), source)) {
            FileImage.of(kind, sections(lease.snapshot())).write(Channels.newChannel(out), false);
        }
    }

    /**
     * Releases a file that was opened, once the searches of its index that are under way have ended. Reading its
     * sections or searching its index then throws.
     */
    @Override
    public void close() {
        Index open;
        synchronized (this) {
            open = loaded;
        }
        if (source != null && source.isMapped()) {
            if (open != null) {
                open.live.close();
            }
            source.close();
        }
    }

    /** Opens an index that closes the file when it is closed itself. */
    static Index openIndex(Path path, @Nullable Metric metric, String noun) throws IOException {
        KithFile file = open(path);
        try {
            return file.requireIndexKind().load(metric, noun, true);
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    /** Reads a store's file so that only its segments keep it mapped, and merges can let go of it. */
    static StoreFile openForStore(Path path, @Nullable Metric metric) throws IOException {
        OpenedFile source = OpenedFile.open(path);
        try (KithFile file = of(source).requireIndexKind()) {
            KithFile copy = create(INDEX);
            LiveIndex live = source.load(metric, "store", file.own.byName);
            copy.own.copyAll(file.own);
            return new StoreFile(new Index(live, copy, false), copy.contents(file.saved, source.hasLog()));
        } finally {
            source.close();
        }
    }

    DurableIndex.Contents contents(@Nullable SavedFile asRead, boolean hasLog) {
        return new DurableIndex.Contents(kind, this::sections, asRead, hasLog);
    }

    KithFile requireIndexKind() throws IOException {
        if (!kind.equals(INDEX)) {
            throw new IOException(name() + " is a " + kind + " file, not an index");
        }
        return this;
    }

    /** Saves this file's own sections with an index, or with the stored one if that is null. */
    void save(Path path, @Nullable Index content) throws IOException {
        try (Destination destination = Destination.lock(path)) {
            save(destination, content, () -> {});
        }
    }

    private void save(Destination destination, @Nullable Index content, Runnable whenWritten) throws IOException {
        try (SaveLease lease = new SaveLease(content, source)) {
            remember(destination.save(kind, sections(lease.snapshot()), lastSaved(), () -> {
                lease.release();
                whenWritten.run();
            }));
        }
    }

    private synchronized @Nullable SavedFile lastSaved() {
        return saved;
    }

    private synchronized void remember(SavedFile written) {
        own.forgetBorrowed(written);
        saved = written;
    }

    private static KithFile of(OpenedFile source) {
        return new KithFile(source.kind(), source);
    }

    private synchronized Index loadIndex(@Nullable Metric metric) throws IOException {
        return index == null ? load(metric, "index", false) : index;
    }

    private synchronized Index load(@Nullable Metric metric, String noun, boolean closesFile) throws IOException {
        if (source == null) {
            throw new IOException("the file holds no index");
        }
        loaded = new Index(source.load(metric, noun, own.byName), this, closesFile);
        index = loaded;
        return loaded;
    }

    /** A stored index is saved as it is, unless a log has changes to it. */
    private synchronized @Nullable Index indexToSave() throws IOException {
        return source != null && source.hasLog() ? loadIndex(null) : index;
    }

    private synchronized Sections sections(@Nullable Snapshot snapshot) {
        Sections sections = new Sections();
        own.byName.forEach(sections::put);
        if (snapshot != null) {
            StoredIndex.save(snapshot, sections);
        } else if (source != null) {
            sections.putAll(source.indexSections());
        }
        return sections;
    }

    private MemorySegment section(String name) {
        MemorySegment section = own.byName.get(name);
        if (section == null) {
            throw new NoSuchElementException(name() + " has no section '" + name + "'");
        }
        return section;
    }

    private String name() {
        return source == null ? "the file" : source.name();
    }
}
