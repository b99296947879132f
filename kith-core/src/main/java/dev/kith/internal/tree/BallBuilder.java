package dev.kith.internal.tree;

import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.kernel.Reduction;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.MetricTransform;
import dev.kith.internal.metric.Scorer;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Divides the rows, and then draws a ball around each part. */
final class BallBuilder {
    private static final int LEAF_SIZE = 32;
    private static final int NODES_PER_CHUNK = 16;
    private static final int MEAN_SAMPLE = 32;
    private static final int MEDOID_SAMPLE = 8;

    private final RowPermutation order;
    private final Rows places;
    private final Scorer scorer;
    private final boolean hasMeans;
    private final int[] list = new int[Scorer.BLOCK];
    private final double[] distances = new double[Scorer.BLOCK];

    private BallBuilder(RowPermutation order, Rows places, Distance distance) {
        this.order = order;
        this.places = places;
        this.scorer = Scorer.of(distance, places);
        // A mean of categories is near none of them, and a user's function may accept only real rows.
        this.hasMeans =
                distance instanceof Distance.Norm norm && !norm.reduction().equals(Reduction.UNEQUAL);
    }

    static BallTree build(Rows rows, BuildContext context) {
        MetricTransform space = MetricTransform.of(context.distance(), rows);
        Rows places = space.place(rows, context.workers());
        RowPermutation order = new RowPermutation(rows.size());

        SplitNode root = SplitNode.divide(
                rows.size(),
                LEAF_SIZE,
                () -> new PivotSplitter(order, places, rows, space.between()),
                context.workers());

        List<SplitNode> nodes = new ArrayList<>(List.of(root));
        long[] links = new long[2 * root.leaves().size() - 1];
        number(0, nodes, links);
        Rows centres = Rows.allocate(places.encoding(), nodes.size(), places.dimensions());
        double[] radii = new double[nodes.size()];
        context.workers().run("measuring", nodes.size(), NODES_PER_CHUNK, () -> {
            BallBuilder builder = new BallBuilder(order, places, space.between());
            return (from, to) -> {
                for (int node = from; node < to; node++) {
                    centres.write(node, builder.centre(nodes.get(node)));
                    radii[node] = builder.radius(nodes.get(node), centres.row(node));
                }
            };
        });
        return new BallTree(space, rows, places, centres, Memory.of(radii), Memory.of(links), Memory.of(order.rows));
    }

    private static void number(int node, List<SplitNode> nodes, long[] links) {
        SplitNode part = nodes.get(node);
        int firstChild = nodes.size();
        nodes.addAll(part.halves());
        links[node] = part.halves().isEmpty() ? KdNodes.link(part.from, part.size()) : KdNodes.link(firstChild, -2);
        for (int half = 0; half < part.halves().size(); half++) {
            number(firstChild + half, nodes, links);
        }
    }

    private double[] centre(SplitNode part) {
        int count = Math.min(part.size(), hasMeans ? MEAN_SAMPLE : MEDOID_SAMPLE);
        for (int i = 0; i < count; i++) {
            list[i] = order.sample(part.from, part.to, i, count);
        }
        return hasMeans ? mean(count) : medoid(count);
    }

    private double[] mean(int count) {
        double[] mean = new double[places.dimensions()];
        double[] point = new double[mean.length];
        for (int i = 0; i < count; i++) {
            places.read(list[i], point);
            for (int axis = 0; axis < mean.length; axis++) {
                mean[axis] += point[axis] / count;
            }
        }
        return mean;
    }

    private double[] medoid(int count) {
        int best = list[0];
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < count; i++) {
            scorer.bind(places.row(list[i]));
            scorer.score(list, count, distances);
            double total = Arrays.stream(distances, 0, count).sum();
            if (total < least) {
                least = total;
                best = list[i];
            }
        }
        return places.row(best);
    }

    private double radius(SplitNode part, double[] centre) {
        scorer.bind(centre);
        double radius = 0;
        for (int start = part.from; start < part.to; start += list.length) {
            int count = Math.min(list.length, part.to - start);
            System.arraycopy(order.rows, start, list, 0, count);
            scorer.score(list, count, distances);
            for (int i = 0; i < count; i++) {
                radius = Math.max(radius, distances[i]);
            }
        }
        return radius;
    }
}
