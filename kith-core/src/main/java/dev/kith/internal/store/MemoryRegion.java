package dev.kith.internal.store;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Cleaner;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Native memory and mappings that are freed together: when the last holder releases them or, if the region is dropped,
 * when the garbage collector finds that out. Access to freed memory throws; it never crashes.
 */
public final class MemoryRegion {
    private static final Cleaner CLEANER = Cleaner.create();

    /** Regions that stay reachable, so that only their holders can free them. */
    private static final Set<MemoryRegion> EXPORTED = new HashSet<>();

    /** The bytes that all regions hold in memory, and the fewest since the last collection that was asked for. */
    private static long totalBytes;

    private static long lowestBytes;

    private final Blocks blocks = new Blocks();
    private final SpillDirectory spill;
    private Cleaner.@Nullable Cleanable cleanable;
    private int holders;
    private boolean isFreed;

    private record Block(Arena arena, long bytes, boolean isMapped) {}

    public MemoryRegion(SpillDirectory spill) {
        this.spill = spill;
    }

    /** The bytes that all regions hold in memory, which the JVM's buffer pools do not count. */
    public static synchronized long totalBytes() {
        return totalBytes;
    }

    /** An empty region that spills to the same place. */
    public MemoryRegion sibling() {
        return new MemoryRegion(spill);
    }

    /** Keeps another region alive for as long as this one. */
    public synchronized MemoryRegion sharing(MemoryRegion parent) {
        parent.retain();
        owned().parents.add(parent);
        return this;
    }

    /** A zeroed block: in memory, or on the disk once the region has used up its share. */
    public synchronized MemorySegment allocate(long bytes) {
        if (spill.takes(blocks.residentBytes() + bytes)) {
            return add(bytes, true, arena -> spill.map(bytes, arena));
        }
        return allocateResident(bytes);
    }

    /** A zeroed block in memory. */
    public synchronized MemorySegment allocateResident(long bytes) {
        MemorySegment block = add(bytes, false, arena -> arena.allocate(bytes, Memory.CACHE_LINE));
        if (count(bytes)) {
            System.gc();
        }
        return block;
    }

    /** Maps the start of a file for reading. */
    @SuppressWarnings("MustBeClosedChecker") // The region closes it.
    public synchronized MemorySegment map(FileChannel channel, long bytes) throws IOException {
        Arena arena = Arena.ofShared();
        owned().list.add(new Block(arena, bytes, true));
        return channel.map(FileChannel.MapMode.READ_ONLY, 0, bytes, arena);
    }

    /** Whether freeing this region would take any of these sections with it. */
    public synchronized boolean holdsAny(Sections sections) {
        return unused(sections).size() < blocks.list.size()
                || blocks.parents.stream().anyMatch(parent -> parent.holdsAny(sections));
    }

    public synchronized long bytes() {
        return blocks.list.stream().mapToLong(Block::bytes).sum();
    }

    /** The size of the blocks in which none of these sections lies. */
    public synchronized long bytesOutside(Sections sections) {
        return unused(sections).stream().mapToLong(Block::bytes).sum();
    }

    /** Frees the blocks in which none of these sections lies. */
    public synchronized void keepOnly(Sections sections) {
        List<Block> unused = unused(sections);
        blocks.list.removeAll(unused);
        unused.forEach(MemoryRegion::close);
    }

    /** Stops the garbage collector from freeing the region, since the user has a view that does not refer to it. */
    public synchronized void export() {
        synchronized (EXPORTED) {
            if (!isFreed) {
                EXPORTED.add(this);
            }
        }
    }

    public void retain() {
        if (!tryRetain()) {
            throw new IllegalStateException("the file is closed");
        }
    }

    /** Holds the region, unless it has been freed. */
    public synchronized boolean tryRetain() {
        holders += isFreed ? 0 : 1;
        return !isFreed;
    }

    public synchronized void release() {
        holders--;
        freeIfUnused();
    }

    /** Frees a region that nobody has retained, such as that of a change that failed. */
    public synchronized void freeIfUnused() {
        if (holders == 0 && !isFreed) {
            isFreed = true;
            synchronized (EXPORTED) {
                EXPORTED.remove(this);
            }
            if (cleanable != null) {
                cleanable.clean();
            }
        }
    }

    @SuppressWarnings("MustBeClosedChecker") // The region closes it.
    private MemorySegment add(long bytes, boolean isMapped, Function<Arena, MemorySegment> source) {
        Arena arena = Arena.ofShared();
        MemorySegment block = source.apply(arena);
        owned().list.add(new Block(arena, bytes, isMapped));
        return block;
    }

    private Blocks owned() {
        if (cleanable == null) {
            cleanable = CLEANER.register(this, blocks);
        }
        return blocks;
    }

    private List<Block> unused(Sections sections) {
        Set<MemorySegment.Scope> used = new HashSet<>();
        sections.all().values().forEach(section -> used.add(section.scope()));
        return blocks.list.stream()
                .filter(block -> !used.contains(block.arena.scope()))
                .toList();
    }

    private static void close(Block block) {
        block.arena.close();
        var _ = count(block.isMapped ? 0 : -block.bytes);
    }

    /**
     * Counts memory, and says whether to ask for a collection. Dropped indexes put no pressure on the heap, so one is
     * due whenever regions have doubled and grown by the heap's size, much as the JVM does for direct buffers.
     */
    private static synchronized boolean count(long bytes) {
        totalBytes += bytes;
        boolean isDue = totalBytes - lowestBytes
                > Math.max(lowestBytes, Runtime.getRuntime().maxMemory());
        lowestBytes = isDue ? totalBytes : Math.min(lowestBytes, totalBytes);
        return isDue;
    }

    /** What the cleaner frees. It must not refer to its region. */
    private static final class Blocks implements Runnable {
        final List<Block> list = new ArrayList<>();
        final List<MemoryRegion> parents = new ArrayList<>();

        long residentBytes() {
            return list.stream()
                    .mapToLong(block -> block.isMapped ? 0 : block.bytes)
                    .sum();
        }

        @Override
        public void run() {
            list.forEach(MemoryRegion::close);
            list.clear();
            parents.forEach(MemoryRegion::release);
        }
    }
}
