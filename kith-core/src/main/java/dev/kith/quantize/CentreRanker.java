package dev.kith.quantize;

import static dev.kith.kernel.CodeKernel.PANEL_ROWS;
import static dev.kith.kernel.CodeKernel.TILE;

import dev.kith.kernel.DenseKernel;
import dev.kith.search.Bisection;

/** One thread's means of finding the {@link Centres} nearest to points, up to {@link #GROUP} points at a time. */
public final class CentreRanker {
    public static final int GROUP = TILE;

    private static final DenseKernel DENSE = DenseKernel.INSTANCE;

    private final Centres centres;
    private final int panels;
    private final Tile tile;
    private final float[] origin;
    private final float[][] squares;
    private final float[] least = new float[GROUP];
    private final int[] places;

    public CentreRanker(Centres centres) {
        this.centres = centres;
        this.panels = Math.ceilDiv(centres.count(), PANEL_ROWS);
        this.tile = new Tile(centres.shape());
        this.origin = centres.shape().newPoints(1);
        this.squares = new float[GROUP][panels * PANEL_ROWS];
        this.places = new int[panels * PANEL_ROWS];
    }

    /** Estimates the distances to all centres from {@code count} consecutive points, which become the group. */
    public void measure(float[] points, int first, int count) {
        for (int member = 0; member < count; member++) {
            tile.set(member, points, (first + member) * centres.shape().stride(), origin, 0);
            least[member] = Float.POSITIVE_INFINITY;
        }
        for (int panel = 0; panel < panels; panel += Tile.STRETCH) {
            int stretch = Math.min(Tile.STRETCH, panels - panel);
            tile.multiply(count, centres.codes(), panel, stretch);
            for (int member = 0; member < count; member++) {
                least[member] = Math.min(
                        least[member],
                        tile.squares(member, centres.codes(), panel, stretch, squares[member], panel * PANEL_ROWS));
            }
        }
    }

    /** The estimated squared distances from a member of the group to each centre. */
    public float[] squares(int member) {
        return squares[member];
    }

    /** A distance that a member is surely no nearer than to a centre. */
    public float atLeast(int member, int centre) {
        return (float) Math.sqrt(squares[member][centre]) - tile.error(member) - centres.errors()[centre];
    }

    public int nearest(int member) {
        DENSE.atMost(squares[member], squares[member].length, least[member], places);
        return places[0];
    }

    /** Writes the nearest {@code count} centres: the very nearest first, and the others in no order. */
    public void nearest(int member, int count, int[] into, int at) {
        float[] all = squares[member];
        long limit = Bisection.smallest(
                Float.floatToRawIntBits(least[member]),
                Float.floatToRawIntBits(Float.MAX_VALUE),
                count,
                count,
                bits -> DENSE.countAtMost(all, all.length, Float.intBitsToFloat((int) bits)));
        int found = DENSE.atMost(all, all.length, Float.intBitsToFloat((int) limit), places);
        int first = 0;
        while (all[places[first]] != least[member]) {
            first++;
        }
        into[at] = places[first];
        places[first] = places[--found];
        System.arraycopy(places, 0, into, at + 1, count - 1);
    }
}
