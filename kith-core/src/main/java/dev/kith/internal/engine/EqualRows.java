package dev.kith.internal.engine;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.linalg.Grouping;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Rows in groups of equal bytes. Groups are numbered in the order of their lowest rows.
 *
 * @param starts where each group starts in {@code members}, and then the number of rows
 * @param members the rows of each group, in rising order
 * @param groups the group of each row
 */
record EqualRows(MemorySegment starts, MemorySegment members, MemorySegment groups) {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
    private static final int BYTES_PER_CHUNK = 1 << 18;

    /** A sample of this many times the root of the rows holds about 32 equal pairs if each row occurs twice. */
    private static final int SAMPLE_FACTOR = 8;

    /** Estimates how many rows equal a random one, itself included, from the equal pairs in a sample. */
    static double meanGroupSize(Rows rows, long seed) {
        int[] sample = new SplittableRandom(seed)
                .ints((long) (SAMPLE_FACTOR * Math.sqrt(rows.size())), 0, rows.size())
                .distinct()
                .toArray();
        Map<Long, Integer> counts = new HashMap<>();
        double pairs = 0;
        for (int row : sample) {
            pairs += counts.merge(hash(rows, row), 1, Integer::sum) - 1;
        }
        return pairs == 0 ? 1 : 1 + 2 * pairs * (rows.size() - 1) / (sample.length * (sample.length - 1.0));
    }

    static EqualRows find(Rows rows, Workers workers) {
        long[] hashes = new long[rows.size()];
        int chunk = (int) Math.ceilDiv(BYTES_PER_CHUNK, rows.rowBytes());
        workers.silent().run("hashing", hashes.length, chunk, () -> (from, to) -> {
            for (int row = from; row < to; row++) {
                hashes[row] = hash(rows, row);
            }
        });
        int[] groups = new int[hashes.length];
        int shares = workers.threads();
        workers.silent()
                .run("hashing", shares, 1, () -> (share, _) -> findFirstCopies(rows, hashes, share, shares, groups));
        int count = 0;
        for (int row = 0; row < groups.length; row++) {
            groups[row] = groups[row] == row ? count++ : groups[groups[row]];
        }
        Grouping members = Grouping.of(groups, groups.length, count);
        return new EqualRows(Memory.of(members.starts()), Memory.of(members.items()), Memory.of(groups));
    }

    static EqualRows open(Sections sections) {
        return new EqualRows(sections.segment("starts"), sections.segment("members"), sections.segment("groups"));
    }

    void save(Sections sections) {
        sections.put("starts", starts).put("members", members).put("groups", groups);
    }

    int rowCount() {
        return (int) (groups.byteSize() / Integer.BYTES);
    }

    /** The lowest row of each group. */
    int[] firstRows() {
        return IntStream.range(0, (int) (starts.byteSize() / Integer.BYTES) - 1)
                .map(group -> member(start(group)))
                .toArray();
    }

    int start(int group) {
        return starts.getAtIndex(Layouts.INT, group);
    }

    int member(int position) {
        return members.getAtIndex(Layouts.INT, position);
    }

    int group(int row) {
        return groups.getAtIndex(Layouts.INT, row);
    }

    boolean anyPasses(int group, IntPredicate filter) {
        for (int position = start(group); position < start(group + 1); position++) {
            if (filter.test(member(position))) {
                return true;
            }
        }
        return false;
    }

    /** Writes the lowest equal row for each row whose hash falls in one thread's share. */
    private static void findFirstCopies(Rows rows, long[] hashes, int share, int shares, int[] firstCopies) {
        int[] own = IntStream.range(0, hashes.length)
                .filter(row -> Math.unsignedMultiplyHigh(hashes[row], shares) == share)
                .toArray();
        int[] table = new int[(int) Math.min(2L * own.length, Integer.MAX_VALUE - 8)];
        Arrays.fill(table, -1);
        for (int row : own) {
            int slot = (int) Math.unsignedMultiplyHigh(hashes[row] * shares, table.length);
            while (table[slot] >= 0 && !(hashes[table[slot]] == hashes[row] && areEqual(rows, table[slot], row))) {
                slot = slot + 1 == table.length ? 0 : slot + 1;
            }
            if (table[slot] < 0) {
                table[slot] = row;
            }
            firstCopies[row] = table[slot];
        }
    }

    private static boolean areEqual(Rows rows, int row, int other) {
        long bytes = rows.rowBytes();
        return MemorySegment.mismatch(
                        rows.data(), row * bytes, (row + 1) * bytes, rows.data(), other * bytes, (other + 1) * bytes)
                < 0;
    }

    private static long hash(Rows rows, int row) {
        long hash = 0;
        long end = (row + 1) * rows.rowBytes();
        long at = row * rows.rowBytes();
        for (; at + Long.BYTES <= end; at += Long.BYTES) {
            hash = mix(hash + rows.data().get(Layouts.LONG, at));
        }
        for (; at < end; at++) {
            hash = mix(hash + rows.data().get(Layouts.BYTE, at));
        }
        return mix(hash);
    }

    private static long mix(long bits) {
        return (bits ^ (bits >>> Integer.SIZE)) * GOLDEN_RATIO + 1;
    }
}
