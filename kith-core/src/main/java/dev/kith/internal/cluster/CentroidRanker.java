package dev.kith.internal.cluster;

import static dev.kith.internal.kernel.CodeKernel.PANEL_ROWS;

import dev.kith.internal.codec.CodePanels;
import dev.kith.internal.codec.ScalarCode;
import dev.kith.internal.codec.ScalarQuantizer;
import dev.kith.internal.collect.RankSelector;
import dev.kith.internal.kernel.DenseKernel;
import java.util.Arrays;

/** One thread's means of finding the {@link Centroids} nearest to points, up to {@link #GROUP} points at a time. */
public final class CentroidRanker {
    public static final int GROUP = 16;

    /** A group takes the centroids in stretches of about this many stages of panels, which stay in the nearest cache. */
    private static final int STAGES_PER_STRETCH = 24;

    private static final int MIN_STRETCH = 4;
    private static final DenseKernel DENSE = DenseKernel.INSTANCE;

    private final Centroids centroids;
    private final int panels;
    private final int stretch;
    private final ScalarQuantizer quantizer;
    private final ScalarCode[] codes = new ScalarCode[GROUP];
    private final float[][] squares;
    private final float[] scores;
    private final int[] places;

    public CentroidRanker(Centroids centroids) {
        this.centroids = centroids;
        this.panels = Math.ceilDiv(centroids.count(), PANEL_ROWS);
        this.stretch =
                Math.max(MIN_STRETCH, STAGES_PER_STRETCH / centroids.layout().stages());
        this.quantizer = ScalarQuantizer.ofQueries(centroids.layout());
        this.squares = new float[GROUP][panels * PANEL_ROWS];
        this.scores = new float[panels * PANEL_ROWS];
        this.places = new int[panels * PANEL_ROWS];
        Arrays.fill(scores, Float.POSITIVE_INFINITY);
        Arrays.setAll(codes, _ -> new ScalarCode(centroids.layout()));
    }

    /** Estimates the distances to all centroids from {@code count} consecutive points, which become the group. */
    public void measure(float[] points, int first, int count) {
        for (int member = 0; member < count; member++) {
            quantizer.code(points, first + member, codes[member]);
        }
        int step = count == 1 ? CodePanels.STRETCH : stretch;
        for (int panel = 0; panel < panels; panel += step) {
            for (int member = 0; member < count; member++) {
                centroids.panels.sweep(
                        codes[member],
                        panel,
                        Math.min(step, panels - panel),
                        Float.MAX_VALUE,
                        squares[member],
                        panel * PANEL_ROWS);
            }
        }
    }

    /** The estimated squared distance from a member of the group to a centroid. */
    public float square(int member, int centroid) {
        return Math.abs(squares[member][centroid]);
    }

    /** Writes, for each centroid, a distance that a member is surely no nearer than. */
    public void atLeast(int member, float[] distances) {
        float[] all = squares[member];
        float error = 2 * codes[member].error;
        for (int centroid = 0; centroid < distances.length; centroid++) {
            distances[centroid] = (float) Math.sqrt(Math.abs(all[centroid])) - error - centroids.errors[centroid];
        }
    }

    public int nearest(int member) {
        float[] all = squares[member];
        DENSE.atMost(all, 0, all.length, DENSE.least(all, all.length), places);
        return places[0];
    }

    /** A member's squared distances, each raised by its centroid's handicap, in an array that the next call reuses. */
    public float[] scores(int member, float[] handicaps) {
        float[] all = squares[member];
        for (int centroid = 0; centroid < handicaps.length; centroid++) {
            scores[centroid] = all[centroid] + handicaps[centroid];
        }
        return scores;
    }

    /** Writes the nearest centroids, at most {@code count}, as {@link #least} does, and returns their number. */
    public int nearest(int member, int count, int[] into, int at) {
        int found = Math.min(count, centroids.count());
        least(squares[member], found, into, at);
        return found;
    }

    /** Writes the {@code count} centroids with the least scores: the very least first, and the others in no order. */
    public void least(float[] all, int count, int[] into, int at) {
        float least = DENSE.least(all, all.length);
        int found = DENSE.atMost(all, 0, all.length, RankSelector.ofRank(all, all.length, count), places);
        int first = 0;
        while (all[places[first]] > least) {
            first++;
        }
        into[at] = places[first];
        places[first] = places[--found];
        System.arraycopy(places, 0, into, at + 1, count - 1);
    }
}
