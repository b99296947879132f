package dev.kith;

import dev.kith.internal.file.SavedFile;
import dev.kith.internal.store.Memory;
import java.lang.foreign.MemorySegment;
import java.util.HashSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** The sections of a {@link KithFile} that are not its index's. Not thread-safe. */
final class OwnSections {
    private static final int MAX_NAME_LENGTH = 1000;

    final SortedMap<String, MemorySegment> byName = new TreeMap<>();

    /** The sections whose memory is the user's, who may write to it between saves. */
    private final Set<String> borrowed = new HashSet<>();

    /** Copies a section that is on the heap, and borrows any other. */
    void put(String name, MemorySegment bytes) {
        if (name.isEmpty() || name.length() > MAX_NAME_LENGTH || StoredIndex.owns(name)) {
            throw new IllegalArgumentException("a section's name has 1 to " + MAX_NAME_LENGTH
                    + " characters and does not begin with index/, unlike '" + name + "'");
        }
        byName.put(name, (bytes.isNative() ? bytes : copy(bytes)).asReadOnly());
        var _ = bytes.isNative() ? borrowed.add(name) : borrowed.remove(name);
    }

    void remove(String name) {
        byName.remove(name);
        borrowed.remove(name);
    }

    /** Takes copies of other sections, which outlive the file that those lie in. */
    void copyAll(OwnSections other) {
        other.byName.forEach((name, section) -> byName.put(name, copy(section)));
    }

    /** Makes the next save write the borrowed sections again. */
    void forgetBorrowed(SavedFile written) {
        byName.forEach((name, section) -> {
            if (borrowed.contains(name)) {
                written.forget(section);
            }
        });
    }

    private static MemorySegment copy(MemorySegment section) {
        return Memory.allocate(section.byteSize()).copyFrom(section);
    }
}
