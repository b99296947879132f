package dev.kith.internal.flat;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.engine.QueryChunk;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.Scorer;
import dev.kith.internal.metric.WidenedBlock;
import dev.kith.internal.store.Prefetcher;
import dev.kith.internal.store.Rows;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Scans the rows in blocks. A batch takes each block for all the queries of a chunk, while it is in the cache. */
final class FlatSearcher implements Searcher {
    private static final int PLAIN_BLOCK_BYTES = 128 << 10;
    private static final double GOLDEN_SECTION = 0.618;

    /** Marking a block costs about as much as scoring this many rows for each word of its marks. */
    private static final int MIN_SCORED_PER_WORD = 1;

    private final Rows rows;
    private final Distance distance;
    private final @Nullable Prefilter prefilter;
    private final @Nullable Supplier<Prefilter.Matcher> matchers;
    private final @Nullable WidenedBlock widened;
    private final int blockSize;
    private final int blocks;
    private final int stride;
    private final List<Slot> slots = new ArrayList<>();
    private final long[] marks;
    private final Prefetcher prefetcher = new Prefetcher();
    private final int[] list = new int[Scorer.BLOCK];

    /** What one query of a chunk is bound to. */
    private record Slot(Scorer scorer, Prefilter.@Nullable Matcher matcher) {}

    /** @param widens whether each block is widened once for all the queries */
    FlatSearcher(Rows rows, Distance distance, @Nullable Prefilter prefilter, boolean widens) {
        this.rows = rows;
        this.distance = distance;
        this.prefilter = prefilter;
        this.matchers = prefilter == null ? null : prefilter.matchers();
        long rowBytes = (widens ? RowEncoding.FLOAT : rows.encoding()).rowBytes(rows.dimensions());
        this.blockSize = prefilter == null
                ? (int) Math.max(Scorer.BLOCK, PLAIN_BLOCK_BYTES / Math.max(1, rowBytes))
                : prefilter.blockSize();
        this.marks = new long[prefilter == null ? 0 : Math.ceilDiv(blockSize, Long.SIZE)];
        this.widened = widens ? new WidenedBlock(rows, Math.min(blockSize, rows.size())) : null;
        this.blocks = Math.ceilDiv(rows.size(), blockSize);
        this.stride = prefilter == null ? 1 : scatteringStride(blocks);
    }

    @Override
    public void search(double[] query, Collector collector) {
        bind(0, query);
        scan(collector);
    }

    @Override
    public void searchAll(QueryChunk chunk) {
        Collector[] collectors = new Collector[chunk.size()];
        for (int i = 0; i < collectors.length; i++) {
            bind(i, chunk.query(i, i));
            collectors[i] = chunk.open(i);
        }
        scan(collectors);
        for (int i = 0; i < collectors.length; i++) {
            chunk.close(i, i);
        }
    }

    /** A step that reaches every block once, far from the last, so that sorted rows soon give a tight bound too. */
    static int scatteringStride(int blocks) {
        int stride = (int) (GOLDEN_SECTION * blocks);
        while (!BigInteger.valueOf(stride).gcd(BigInteger.valueOf(blocks)).equals(BigInteger.ONE)) {
            stride++;
        }
        return stride;
    }

    private void bind(int number, double[] query) {
        if (number == slots.size()) {
            slots.add(new Slot(
                    widened == null ? Scorer.of(distance, rows) : widened.scorer(distance),
                    matchers == null ? null : matchers.get()));
        }
        Slot slot = slots.get(number);
        slot.scorer.bind(query);
        if (slot.matcher != null) {
            slot.matcher.bind(query);
        }
    }

    private void scan(Collector... collectors) {
        int[] firstBlocks = new int[collectors.length];
        for (int i = 0; i < collectors.length; i++) {
            Slot slot = slots.get(i);
            firstBlocks[i] = slot.matcher == null ? -1 : slot.matcher.firstBlock(blocks);
            if (prefilter != null && slot.matcher != null && firstBlocks[i] >= 0) {
                scoreMarked(prefilter, firstBlocks[i], slot.matcher, slot.scorer, collectors[i]);
            }
        }
        for (int done = 0, block = 0; done < blocks; done++, block = (block + stride) % blocks) {
            int from = block * blockSize;
            int to = Math.min(rows.size(), from + blockSize);
            if (widened != null) {
                widened.load(from, to);
            }
            for (int i = 0; i < collectors.length; i++) {
                Slot slot = slots.get(i);
                if (prefilter == null || slot.matcher == null) {
                    scoreAll(from, to, slot.scorer, collectors[i], list);
                } else if (block != firstBlocks[i]) {
                    scoreMarked(prefilter, block, slot.matcher, slot.scorer, collectors[i]);
                }
            }
        }
    }

    /** Scores each allowed row of a range, with {@code list} as scratch space. */
    static void scoreAll(int from, int to, Scorer scorer, Collector collector, int[] list) {
        for (int row = from; row < to; ) {
            int count = 0;
            for (; row < to && count < list.length; row++) {
                if (collector.allows(row)) {
                    list[count++] = row;
                }
            }
            collector.work().visited(count, 0);
            collector.offerAll(scorer, list, count);
        }
    }

    private void scoreMarked(
            Prefilter prefilter, int block, Prefilter.Matcher matcher, Scorer scorer, Collector collector) {
        if (!matcher.mark(block, collector, marks)) {
            return;
        }
        double markedBound = collector.bound();
        int words = Math.ceilDiv(Math.min(blockSize, rows.size() - block * blockSize), Long.SIZE);
        int count = 0;
        int scored = 0;
        for (int word = 0; word < words; word++) {
            if (marks[word] == 0) {
                continue;
            }
            if (count + Long.bitCount(marks[word]) > list.length) {
                scoreListed(count, scorer, collector);
                scored += count;
                count = 0;
                // In the first block, the bound falls so fast that marking again spares most of the scoring.
                if (scored > words * MIN_SCORED_PER_WORD && collector.bound() < markedBound) {
                    if (!matcher.mark(block, collector, marks)) {
                        return;
                    }
                    markedBound = collector.bound();
                    scored = 0;
                }
            }
            for (long left = marks[word]; left != 0; left &= left - 1) {
                int position = block * blockSize + word * Long.SIZE + Long.numberOfTrailingZeros(left);
                if (position < rows.size() && collector.allows(prefilter.row(position))) {
                    list[count++] = prefilter.row(position);
                }
            }
        }
        if (count > 0) {
            scoreListed(count, scorer, collector);
        }
    }

    private void scoreListed(int count, Scorer scorer, Collector collector) {
        prefetcher.fetch(rows.data(), rows.rowBytes(), list, count);
        collector.offerAll(scorer, list, count);
    }
}
