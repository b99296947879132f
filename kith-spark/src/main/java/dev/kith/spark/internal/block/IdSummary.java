package dev.kith.spark.internal.block;

import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;

/** A summary of one partition's ids, which often proves without a shuffle that no id is repeated. */
record IdSummary(long count, long first, long last, boolean ascending) {
    private static final int IDS_PER_TASK = 1 << 21;

    /** Summaries travel as arrays, because a session may use Kryo, which cannot write records. */
    static List<IdSummary> of(RowFormat shape, JavaRDD<byte[]> blocks) {
        return blocks.mapPartitions(part -> List.of(summarize(shape, part)).iterator()).collect().stream()
                .map(summary -> new IdSummary(summary[0], summary[1], summary[2], summary[3] == 1))
                .toList();
    }

    private static long[] summarize(RowFormat shape, Iterator<byte[]> blocks) {
        long count = 0;
        long first = 0;
        long last = 0;
        boolean ascending = true;
        while (blocks.hasNext()) {
            RowBlock block = new RowBlock(shape, blocks.next());
            for (int row = 0, size = block.size(); row < size; row++, count++) {
                long id = block.id(row);
                first = count == 0 ? id : first;
                ascending &= count == 0 || id > last;
                last = id;
            }
        }
        return new long[] {count, first, last, ascending ? 1 : 0};
    }

    /** The smallest id that two rows share. */
    static OptionalLong repeated(JoinSide side, List<IdSummary> partitions) {
        if (areDistinct(partitions)) {
            return OptionalLong.empty();
        }
        int buckets = Math.toIntExact(Math.ceilDiv(side.size(), IDS_PER_TASK));
        return side
                .route(buckets, () -> (block, row, shuffle) -> {
                    long id = block.id(row);
                    shuffle.room(BlockExchange.bucket(id, buckets), Long.BYTES).putLong(id);
                })
                .glom()
                .flatMap(IdSummary::smallestRepeat)
                .collect()
                .stream()
                .mapToLong(id -> id)
                .min();
    }

    private static boolean areDistinct(List<IdSummary> partitions) {
        List<IdSummary> runs = partitions.stream()
                .filter(ids -> ids.count > 0)
                .sorted(Comparator.comparingLong(IdSummary::first))
                .toList();
        return IntStream.range(0, runs.size())
                .allMatch(i -> runs.get(i).ascending && (i == 0 || runs.get(i - 1).last < runs.get(i).first));
    }

    private static Iterator<Long> smallestRepeat(List<byte[]> blocks) {
        LongBuffer all = LongBuffer.allocate(
                blocks.stream().mapToInt(block -> block.length / Long.BYTES).sum());
        blocks.forEach(block -> all.put(RowBlock.reader(block).asLongBuffer()));
        long[] ids = all.array();
        Arrays.sort(ids);
        return IntStream.range(1, ids.length)
                .filter(i -> ids[i] == ids[i - 1])
                .mapToObj(i -> ids[i])
                .limit(1)
                .iterator();
    }
}
