package dev.kith.internal.attribute;

import dev.kith.internal.attribute.AttributeCondition.All;
import dev.kith.internal.attribute.AttributeCondition.Any;
import dev.kith.internal.attribute.AttributeCondition.Leaf;
import dev.kith.internal.attribute.AttributeCondition.Not;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A segment's records, with the indexes that find rows by key and by condition. A selective condition costs what its
 * most selective part matches: those rows are listed, and tested against the rest. Any other is combined as bit sets.
 */
public final class SegmentAttributes {
    /** Testing one record costs about what this many bits do. A segment with no more rows is never indexed. */
    private static final int BITS_PER_RECORD = 64;

    /** A condition that matches fewer rows is quicker to evaluate again than worth a place in the cache. */
    private static final int MIN_CACHED_ROWS = 256;

    private static final int MAX_CACHED_CONDITIONS = 64;
    private static final int MAX_INDEXES = 256;

    private final RowRecords records;
    private final int size;
    private final Map<String, Optional<AttributeIndex>> indexes = new ConcurrentHashMap<>();
    private final Map<AttributeCondition, MatchedRows> cache = new ConcurrentHashMap<>();

    /** Threads that race to build it build equal ones. */
    private volatile @Nullable KeyIndex keys;

    public SegmentAttributes(RowRecords records, int size) {
        this.records = records;
        this.size = size;
    }

    public RowRecords records() {
        return records;
    }

    /** The row that has a key, or -1. */
    public int find(KeyIndex.Key key) {
        return keyIndex().find(key);
    }

    /** The attributes that filters have asked about. */
    public Set<String> indexedNames() {
        return Set.copyOf(indexes.keySet());
    }

    /** Builds the index of the keys and those of some attributes now, so that no search or change waits for them. */
    public void prepare(Set<String> names) {
        var _ = keyIndex();
        names.forEach(this::index);
    }

    /** The rows that meet a condition, removed ones included. */
    public MatchedRows matching(AttributeCondition condition) {
        MatchedRows rows = cache.get(condition);
        if (rows == null) {
            long estimate = estimate(condition);
            rows = estimate <= size / BITS_PER_RECORD
                    ? MatchedRows.Sparse.of(listed(condition))
                    : MatchedRows.Dense.of(bits(condition));
            if (estimate >= Math.min(size, MIN_CACHED_ROWS)) {
                makeRoom(cache, MAX_CACHED_CONDITIONS);
                cache.put(condition, rows);
            }
        }
        return rows;
    }

    public boolean test(AttributeCondition condition, int row) {
        byte[] record = records.get(row);
        return condition.test(name -> RecordReader.value(record, name));
    }

    /** At least the number of rows that meet a condition. */
    private long estimate(AttributeCondition condition) {
        return switch (condition) {
            case Leaf leaf -> {
                AttributeIndex index = indexFor(leaf);
                yield index == null ? size : length(index.runs(leaf));
            }
            case Not _ -> size;
            case All all -> all.parts().stream().mapToLong(this::estimate).min().orElse(size);
            case Any any -> any.parts().stream().mapToLong(this::estimate).sum();
        };
    }

    /** The rows that meet a condition whose estimate is below the size, in any order and perhaps repeated. */
    private int[] listed(AttributeCondition condition) {
        if (condition instanceof Leaf leaf) {
            AttributeIndex index = Objects.requireNonNull(indexFor(leaf));
            int[] runs = index.runs(leaf);
            int[] rows = new int[(int) length(runs)];
            for (int run = 0, at = 0; run < runs.length; at += runs[run + 1] - runs[run], run += 2) {
                System.arraycopy(index.postings(), runs[run], rows, at, runs[run + 1] - runs[run]);
            }
            return rows;
        }
        if (condition instanceof All) {
            AttributeCondition narrowest = Collections.min(condition.parts(), Comparator.comparingLong(this::estimate));
            return IntStream.of(listed(narrowest))
                    .filter(row -> test(condition, row))
                    .toArray();
        }
        return condition.parts().stream()
                .flatMapToInt(part -> IntStream.of(listed(part)))
                .toArray();
    }

    private long[] bits(AttributeCondition condition) {
        long[] words = new long[Math.ceilDiv(size, Long.SIZE)];
        if (condition instanceof Leaf leaf) {
            setBits(leaf, words);
            return words;
        }
        if (!(condition instanceof Any)) {
            Arrays.fill(words, -1);
            words[words.length - 1] >>>= -size & (Long.SIZE - 1);
        }
        for (AttributeCondition part : condition.parts()) {
            long[] other = bits(part);
            boolean isUnion = condition instanceof Any;
            long flip = condition instanceof Not ? -1 : 0;
            for (int i = 0; i < words.length; i++) {
                words[i] = isUnion ? words[i] | other[i] : words[i] & (other[i] ^ flip);
            }
        }
        return words;
    }

    private void setBits(Leaf leaf, long[] words) {
        AttributeIndex index = indexFor(leaf);
        if (index == null) {
            for (int row = 0; row < size; row++) {
                words[row >>> 6] |= test(leaf, row) ? 1L << row : 0;
            }
            return;
        }
        int[] runs = index.runs(leaf);
        for (int run = 0; run < runs.length; run += 2) {
            index.setBits(runs[run], runs[run + 1], words);
        }
    }

    private KeyIndex keyIndex() {
        KeyIndex index = keys;
        if (index == null) {
            index = new KeyIndex(records, size);
            keys = index;
        }
        return index;
    }

    private @Nullable AttributeIndex indexFor(Leaf leaf) {
        return index(leaf.name()).filter(index -> index.answers(leaf)).orElse(null);
    }

    private Optional<AttributeIndex> index(String name) {
        Optional<AttributeIndex> index = indexes.get(name);
        if (index != null) {
            return index;
        }
        makeRoom(indexes, MAX_INDEXES);
        int rows = records instanceof RowRecords.None ? 0 : size;
        return indexes.computeIfAbsent(
                name, _ -> size <= BITS_PER_RECORD ? Optional.empty() : AttributeIndex.build(records, rows, name));
    }

    private static long length(int[] runs) {
        long length = 0;
        for (int run = 0; run < runs.length; run += 2) {
            length += runs[run + 1] - runs[run];
        }
        return length;
    }

    /** Empties a full cache. What is in use soon returns. */
    private static void makeRoom(Map<?, ?> cache, int maxSize) {
        if (cache.size() >= maxSize) {
            cache.clear();
        }
    }
}
