package dev.kith.spark.internal.plan;

import dev.kith.MetricGeometry;
import dev.kith.spark.internal.block.RowBlock;
import java.io.Serializable;
import java.util.function.IntConsumer;

/**
 * A tree of cuts, first between groups and then across the space of one group, whose leaves are numbered regions.
 *
 * @param sampled how many rows of the sample lie in each region
 */
record RegionTree(Node root, MetricGeometry geometry, int[] sampled) implements Serializable {
    sealed interface Node extends Serializable {}

    record Leaf(int region) implements Node {}

    /** Groups up to {@code last} are low. */
    record GroupCut(int last, Node low, Node high) implements Node {}

    /** Places up to {@code at} are low. */
    record SpaceCut(int axis, double at, Node low, Node high) implements Node {}

    int size() {
        return sampled.length;
    }

    /** Finds regions for the rows of one thread. */
    final class Finder {
        private final double[] point;

        /** For each axis, the share of the reach that it takes to get to the node in hand. */
        private final double[] shares;

        private double[] place;
        private int group;
        private int reached;

        Finder(int dimensions) {
            this.point = new double[dimensions];
            this.place = point;
            this.shares = new double[geometry.place(point).length];
        }

        /** Turns to a row. */
        Finder at(RowBlock block, int row) {
            group = block.group(row);
            if (geometry.kind() != MetricGeometry.Kind.NONE) {
                place = geometry.place(block.point(row, point));
            }
            return this;
        }

        /** The region in which the row lies. */
        int home() {
            Node node = root;
            while (true) {
                switch (node) {
                    case SpaceCut cut -> node = place[cut.axis] <= cut.at ? cut.low : cut.high;
                    case GroupCut cut -> node = group <= cut.last ? cut.low : cut.high;
                    case Leaf leaf -> {
                        return leaf.region;
                    }
                }
            }
        }

        /** Lists and counts the regions that may hold a row of the same group within a distance. The home is one. */
        int within(double distance, IntConsumer regions) {
            reached = 0;
            descend(root, geometry.reach(distance), 0, regions);
            return reached;
        }

        /** The share of a reach that a gap along one axis uses up. Shares that sum to more than 1 are out of reach. */
        private double share(double gap, double reach) {
            if (gap > reach) {
                return Double.POSITIVE_INFINITY;
            }
            return Double.isInfinite(geometry.power()) || Double.isInfinite(reach) ? 0 : geometry.term(gap / reach);
        }

        private void descend(Node node, double reach, double used, IntConsumer regions) {
            switch (node) {
                case SpaceCut cut -> {
                    boolean isLow = place[cut.axis] <= cut.at;
                    descend(isLow ? cut.low : cut.high, reach, used, regions);
                    double before = shares[cut.axis];
                    double across = share(Math.abs(place[cut.axis] - cut.at), reach);
                    if (used - before + across <= 1) {
                        shares[cut.axis] = across;
                        descend(isLow ? cut.high : cut.low, reach, used - before + across, regions);
                        shares[cut.axis] = before;
                    }
                }
                case GroupCut cut -> descend(group <= cut.last ? cut.low : cut.high, reach, used, regions);
                case Leaf leaf -> {
                    reached++;
                    regions.accept(leaf.region);
                }
            }
        }
    }
}
