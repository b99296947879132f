package dev.kith.spark.internal.plan;

import dev.kith.MetricGeometry;
import dev.kith.spark.internal.block.RowBlock;
import dev.kith.spark.internal.plan.RegionTree.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a sample of the stored rows into regions of one task each. What no cut divides, such as a mass of duplicates,
 * stays one region, and takes several tasks.
 */
final class RegionSplitter {
    /** How far a task may be over its share, so that the noise of a sample does not double the tasks. */
    private static final double SLACK = 0.2;

    /** A cut must part at least this share of a task from the rest. */
    private static final double SMALLEST_REGION = 0.125;

    private static final int AXES_TRIED = 8;

    private final double rowsPerTask;
    private final List<Integer> sampled = new ArrayList<>();

    private record Row(int group, double[] place) {}

    private record Cut(double at, List<Row> low, List<Row> high) {}

    private RegionSplitter(double rowsPerTask) {
        this.rowsPerTask = rowsPerTask;
    }

    static RegionTree cut(RowBlock sample, MetricGeometry geometry, double rowsPerTask) {
        int dimensions =
                geometry.kind() == MetricGeometry.Kind.NONE ? 0 : sample.shape().dimensions();
        List<Row> rows = IntStream.range(0, sample.size())
                .mapToObj(row -> new Row(sample.group(row), geometry.place(sample.point(row, new double[dimensions]))))
                .toList();
        RegionSplitter splitter = new RegionSplitter(rowsPerTask);
        Node root = splitter.node(rows);
        return new RegionTree(
                root, geometry, splitter.sampled.stream().mapToInt(size -> size).toArray());
    }

    /** The tasks that so many rows of the sample stand for. */
    static int tasks(int rows, double rowsPerTask) {
        return (int) Math.max(1, Math.ceil(rows / rowsPerTask - SLACK));
    }

    private Node node(List<Row> rows) {
        int tasks = tasks(rows.size(), rowsPerTask);
        if (tasks > 1) {
            int wanted = (int) ((long) rows.size() * (tasks / 2) / tasks);
            Cut groups = cut(rows, Row::group, wanted, 1);
            if (groups != null) {
                return new RegionTree.GroupCut((int) Math.floor(groups.at), node(groups.low), node(groups.high));
            }
            for (int axis : widestAxes(rows)) {
                Cut cut = cut(rows, row -> row.place[axis], wanted, SMALLEST_REGION * rowsPerTask);
                if (cut != null) {
                    return new RegionTree.SpaceCut(axis, cut.at, node(cut.low), node(cut.high));
                }
            }
        }
        sampled.add(rows.size());
        return new RegionTree.Leaf(sampled.size() - 1);
    }

    /** The cut between two different keys that comes nearest to leaving {@code wanted} rows low. */
    private static @Nullable Cut cut(List<Row> rows, ToDoubleFunction<Row> key, int wanted, double fewest) {
        double[] keys = rows.stream().mapToDouble(key).sorted().toArray();
        int best = 0;
        for (int low = 1; low < keys.length; low++) {
            boolean isAllowed = keys[low - 1] < keys[low] && Math.min(low, keys.length - low) >= fewest;
            if (isAllowed && (best == 0 || Math.abs(low - wanted) < Math.abs(best - wanted))) {
                best = low;
            }
        }
        if (best == 0) {
            return null;
        }
        // Halfway, so that duplicates on either side need not look across. Adjacent doubles have no halfway.
        double at = Math.clamp(keys[best - 1] / 2 + keys[best] / 2, keys[best - 1], Math.nextDown(keys[best]));
        return new Cut(
                at,
                rows.stream().filter(row -> key.applyAsDouble(row) <= at).toList(),
                rows.stream().filter(row -> key.applyAsDouble(row) > at).toList());
    }

    /** The axes along which the rows stray farthest from their mean. */
    private static List<Integer> widestAxes(List<Row> rows) {
        int axes = rows.getFirst().place.length;
        double[] mean = new double[axes];
        double[] spread = new double[axes];
        for (Row row : rows) {
            for (int axis = 0; axis < axes; axis++) {
                mean[axis] += row.place[axis] / rows.size();
            }
        }
        for (Row row : rows) {
            for (int axis = 0; axis < axes; axis++) {
                spread[axis] += Math.abs(row.place[axis] - mean[axis]);
            }
        }
        return IntStream.range(0, axes)
                .boxed()
                .sorted(Comparator.comparingDouble(axis -> -spread[axis]))
                .limit(AXES_TRIED)
                .toList();
    }
}
