package dev.kith.spark.internal.search;

import dev.kith.Neighbors;
import dev.kith.spark.internal.block.RowBlock;
import java.util.Arrays;
import java.util.List;

/** The labels of stored rows, by id. They travel with the neighbours, which spares a join for each prediction. */
final class LabelLookup {
    private final long[] ids;
    private final double[] values;

    LabelLookup(List<RowBlock> blocks, long[] allIds) {
        this.ids = allIds.clone();
        this.values = new double[ids.length];
        Arrays.sort(ids);
        for (RowBlock block : blocks) {
            for (int row = 0; row < block.size(); row++) {
                values[Arrays.binarySearch(ids, block.id(row))] = block.label(row);
            }
        }
    }

    double[] of(Neighbors neighbors) {
        double[] labels = new double[neighbors.size()];
        Arrays.setAll(labels, rank -> values[Arrays.binarySearch(ids, neighbors.id(rank))]);
        return labels;
    }
}
