package dev.kith.internal.file;

import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;

/** A file as it was last read or written: its header, its checksums, and which sections in memory it holds, and where. */
public final class SavedFile {
    final FileHeader header;
    final int[] checksums;

    /** An address is reused only under a new scope. The scopes are weak, so that they keep no memory alive. */
    private final Map<MemorySegment.Scope, Map<Span, Long>> offsets = new WeakHashMap<>();

    private record Span(long address, long length) {
        Span(MemorySegment section) {
            this(section.address(), section.byteSize());
        }
    }

    SavedFile(FileHeader header, int[] checksums) {
        this.header = header;
        this.checksums = checksums;
    }

    /** Forgets a section whose memory may have been written to since. */
    public synchronized void forget(MemorySegment section) {
        Map<Span, Long> spans = offsets.get(section.scope());
        if (spans != null) {
            spans.remove(new Span(section));
        }
    }

    synchronized void remember(MemorySegment section, long offset) {
        offsets.computeIfAbsent(section.scope(), _ -> new HashMap<>()).put(new Span(section), offset);
    }

    /** Where the file holds this very memory, or -1. */
    synchronized long offsetOf(MemorySegment section) {
        return offsets.getOrDefault(section.scope(), Map.of()).getOrDefault(new Span(section), -1L);
    }
}
