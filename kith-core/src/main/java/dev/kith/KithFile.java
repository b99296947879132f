package dev.kith;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kith.internal.file.Container;
import dev.kith.internal.file.Destination;
import dev.kith.internal.file.FileImage;
import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.store.Memory;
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
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The contents of a Kith file: perhaps an index, and any named sections of your own, which share its checksums and its
 * atomic saves. For an index alone, {@link Index#save} and {@link Index#open} are enough.
 */
public final class KithFile implements AutoCloseable {
    /** The kind of a file that {@link Index#open} opens. */
    public static final String INDEX = "index";

    private static final int MAX_NAME_LENGTH = 1000;

    private final String kind;
    private final @Nullable Container source;
    private final SortedMap<String, MemorySegment> own = new TreeMap<>();
    private final Sections storedIndex = new Sections();
    private @Nullable Index index;

    /** The change that {@link #update} makes. */
    @FunctionalInterface
    public interface Update {
        /** Changes the file's contents, which are then saved. */
        void apply(KithFile file) throws IOException;
    }

    private KithFile(String kind, @Nullable Container source) {
        this.kind = kind;
        this.source = source;
    }

    /** Starts a file of a kind, such as {@link #INDEX}: up to 24 small letters, digits and hyphens. */
    public static KithFile create(String kind) {
        if (!kind.matches("[a-z0-9-]{1,24}")) {
            throw new IllegalArgumentException(
                    "a kind is 1 to 24 small letters, digits and hyphens, not '" + kind + "'");
        }
        return new KithFile(kind, null);
    }

    /** Maps a file into memory, after checking every byte of it. Its sections and index are valid until it is closed. */
    public static KithFile open(Path path) throws IOException {
        return of(Container.open(path));
    }

    /** Reads what {@link #write} wrote into memory outside the heap. The result needs no closing. */
    public static KithFile read(InputStream in) throws IOException {
        return of(Container.read(in));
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
            destination.save(file.kind, file.sections(), file.source, file::close);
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
        return List.copyOf(own.keySet());
    }

    /** Whether there is a section of your own with this name. */
    public synchronized boolean has(String name) {
        return own.containsKey(name);
    }

    /** A read-only view of a section. In a file that was opened or read, it starts at a multiple of 64 bytes. */
    public synchronized MemorySegment segment(String name) {
        MemorySegment section = own.get(name);
        if (section == null) {
            throw new NoSuchElementException(name() + " has no section '" + name + "'");
        }
        return section;
    }

    /** A section as UTF-8 text. */
    public String text(String name) {
        return new String(segment(name).toArray(Layouts.BYTE), UTF_8);
    }

    /** Makes this the file's index. What is saved is its state at the time of saving. */
    public synchronized KithFile put(Index index) {
        this.index = index;
        return this;
    }

    /**
     * Adds or replaces a section. Its name must not begin with {@code index/}. Memory outside the heap is not copied,
     * so it must stay open and unchanged until the file is saved.
     */
    public synchronized KithFile put(String name, MemorySegment bytes) {
        if (name.isEmpty() || name.length() > MAX_NAME_LENGTH || belongsToIndex(name)) {
            throw new IllegalArgumentException("a section's name has 1 to " + MAX_NAME_LENGTH
                    + " characters and does not begin with index/, unlike '" + name + "'");
        }
        MemorySegment section =
                bytes.isNative() ? bytes : Memory.allocate(bytes.byteSize()).copyFrom(bytes);
        own.put(name, section.asReadOnly());
        return this;
    }

    /** Adds or replaces a section of text. */
    public KithFile put(String name, String text) {
        return put(name, Memory.of(text.getBytes(UTF_8)));
    }

    /** Removes a section, if it exists. */
    public synchronized KithFile remove(String name) {
        own.remove(name);
        return this;
    }

    /** Saves atomically and durably: after a failure or a crash, the path holds the old file or the new one. */
    public void save(Path path) throws IOException {
        try (Destination destination = Destination.lock(path)) {
            destination.save(kind, sections(), source, () -> {});
        }
    }

    /** Writes the file to a stream, and leaves that open. */
    public void write(OutputStream out) throws IOException {
        FileImage.of(kind, sections()).write(Channels.newChannel(out));
    }

    /** Releases a file that was opened. Reading its sections or searching its index then throws. */
    @Override
    public void close() {
        if (source != null) {
            source.close();
        }
    }

    /** Opens an index that closes the file when it is closed itself. */
    static Index openIndex(Path path, @Nullable Metric metric) throws IOException {
        KithFile file = open(path);
        try {
            return new Index(StoredIndex.open(file.requireIndexKind().storedIndex, file.name(), metric), file);
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    KithFile requireIndexKind() throws IOException {
        if (!kind.equals(INDEX)) {
            throw new IOException(name() + " is a " + kind + " file, not an index");
        }
        return this;
    }

    private static KithFile of(Container source) {
        KithFile file = new KithFile(source.kind(), source);
        source.sections().all().forEach((name, section) -> {
            if (belongsToIndex(name)) {
                file.storedIndex.put(name, section);
            } else {
                file.own.put(name, section);
            }
        });
        return file;
    }

    private static boolean belongsToIndex(String name) {
        return name.startsWith(StoredIndex.PREFIX + "/");
    }

    private synchronized Index loadIndex(@Nullable Metric metric) throws IOException {
        if (index == null) {
            index = new Index(StoredIndex.open(storedIndex, name(), metric), null);
        }
        return index;
    }

    private synchronized Sections sections() {
        Sections sections = new Sections();
        own.forEach(sections::put);
        if (index == null) {
            sections.putAll(storedIndex);
        } else {
            StoredIndex.save(index.snapshot(), sections);
        }
        return sections;
    }

    private String name() {
        return source == null ? "the file" : source.name();
    }
}
