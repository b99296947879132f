package dev.kith.internal.tree;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.cost.CostModel;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.MetricTransform;
import dev.kith.internal.metric.Scorer;
import java.util.ArrayList;
import java.util.List;

/** Walks a {@link BallTree}, the nearer centre first. */
final class BallSearcher implements Searcher {
    // The triangle inequality holds only to within rounding, and a user's metric may round to float.
    private static final double ROUNDING = 1e-11;
    private static final double CUSTOM_ROUNDING = 1e-6;

    private final BallTree tree;
    private final double widening;
    private final MetricTransform.Probe probe;
    private final Scorer toCentres;
    private final Scorer toPlaces;
    private final Scorer toRows;
    private final int[] list = new int[Scorer.BLOCK];
    private final double[] distances = new double[Scorer.BLOCK];

    private final List<Mass> masses = new ArrayList<>();

    /**
     * A ball whose rows differ only by rounding, as parallel ones do under cosine. None of them can rule out another, so
     * it waits until all other rows have had the chance to.
     */
    private record Mass(int node, double toCentre) {}

    BallSearcher(BallTree tree) {
        this.tree = tree;
        this.widening = 1 + (tree.space().distance() instanceof Distance.Custom ? CUSTOM_ROUNDING : ROUNDING);
        this.probe = new MetricTransform.Probe(tree.space(), tree.places().encoding());
        this.toCentres = Scorer.of(tree.space().between(), tree.centres());
        this.toPlaces = Scorer.of(tree.space().between(), tree.places());
        this.toRows = Scorer.of(tree.space().distance(), tree.rows());
    }

    @Override
    public void search(double[] query, Collector collector) {
        double[] place = probe.bind(query);
        toCentres.bind(place);
        toPlaces.bind(place);
        toRows.bind(query);
        masses.clear();
        visit(0, collector);
        while (!masses.isEmpty()) {
            Mass mass = masses.removeLast();
            if (isInReach(mass.node, mass.toCentre, collector)) {
                visitMass(mass.node, collector);
            }
        }
    }

    private void visitMass(int node, Collector collector) {
        long link = tree.link(node);
        int first = KdNodes.target(link);
        if (link >= 0) {
            visitLeaf(first, first + KdNodes.size(link), collector);
        } else {
            visitMass(first, collector);
            visitMass(first + 1, collector);
        }
    }

    private void visit(int node, Collector collector) {
        long link = tree.link(node);
        int first = KdNodes.target(link);
        if (link >= 0) {
            visitLeaf(first, first + KdNodes.size(link), collector);
            return;
        }
        list[0] = first;
        list[1] = first + 1;
        toCentres.score(list, 2, distances);
        collector.work().visited(0, CostModel.BALL_STEP + 2 * CostModel.trueDistance(tree.centres()));
        int nearer = distances[1] < distances[0] ? 1 : 0;
        double toFarther = distances[1 - nearer];
        visitIfInReach(first + nearer, distances[nearer], collector);
        visitIfInReach(first + 1 - nearer, toFarther, collector);
    }

    private void visitIfInReach(int node, double toCentre, Collector collector) {
        if (!isInReach(node, toCentre, collector)) {
            return;
        }
        if (tree.radius(node) < probe.slack()) {
            masses.add(new Mass(node, toCentre));
        } else {
            visit(node, collector);
        }
    }

    private boolean isInReach(int node, double toCentre, Collector collector) {
        double reach = (probe.reach(collector.bound()) + tree.radius(node)) * widening + Double.MIN_NORMAL;
        return Math.min(toCentre, Double.MAX_VALUE) <= reach;
    }

    /** Only a run of equal rows takes more than one turn of the loop, and its first k are all that can matter. */
    private void visitLeaf(int from, int to, Collector collector) {
        long taken = 0;
        for (int position = from; position < to && taken < collector.request().k(); ) {
            int count = 0;
            for (; position < to && count < list.length; position++) {
                list[count] = tree.row(position);
                count += collector.allows(list[count]) ? 1 : 0;
            }
            taken += count;
            collector.work().visited(count, CostModel.BALL_STEP);
            collector.offerAll(toRows, list, tree.space().isIdentity() ? count : keepInReach(count, collector));
        }
    }

    /** Spares the dearer true distance where the distance between places rules a row out. */
    private int keepInReach(int count, Collector collector) {
        double reach = probe.reach(collector.bound());
        toPlaces.score(list, count, distances);
        collector.work().visited(0, count * CostModel.trueDistance(tree.places()));
        int kept = 0;
        for (int i = 0; i < count; i++) {
            list[kept] = list[i];
            kept += distances[i] <= reach ? 1 : 0;
        }
        return kept;
    }
}
