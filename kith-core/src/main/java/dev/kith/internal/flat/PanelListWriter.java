package dev.kith.internal.flat;

import static dev.kith.internal.kernel.CodeKernel.PANEL_ROWS;

import dev.kith.internal.codec.PanelQuantizer;
import dev.kith.internal.codec.PointSource;
import dev.kith.internal.codec.ScalarQuantizer;
import dev.kith.internal.collect.RankSelector;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.linalg.Grouping;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Fills {@link PanelLists}. Not thread-safe. */
final class PanelListWriter {
    /** A long list is sorted in parts of this many floats, which stay in the cache. */
    private static final int FLOATS_PER_PART = 1 << 19;

    /** A list is tight if its centroid is this many times as far from the origin as from a few rows of its own. */
    private static final float TIGHTNESS = 2.5f;

    // What a radius allows for the underflow and the rounding of its square.
    private static final float MIN_SQUARE = 1e-30f;
    static final float ROUNDING = 1.001f;

    // At most one row in this many is an outlier, and its error is this many times that of any other.
    private static final int ROWS_PER_OUTLIER = 64;
    private static final float OUTLIER_FACTOR = 2;

    private static final int TIGHTNESS_SAMPLE = 4;
    private static final int LISTS_PER_CHUNK = 16;

    private final PanelLists coded;
    private final Grouping lists;
    private final float[] centroids;
    private final PointSource.Reader reader;
    private final ScalarQuantizer quantizer;
    private final PanelQuantizer encoder;

    private record Part(int list, int from, int to) {}

    private PanelListWriter(PanelLists coded, PointSource source, Grouping lists) {
        this.coded = coded;
        this.lists = lists;
        this.centroids = coded.centroids().points();
        this.reader = source.reader();
        this.quantizer = ScalarQuantizer.ofRows(coded.transform().layout());
        this.encoder = new PanelQuantizer(coded.transform().layout(), coded.panels());
    }

    static void fill(PanelLists coded, PointSource source, Grouping lists, Workers workers) {
        workers.silent()
                .run(
                        "coding",
                        coded.count(),
                        LISTS_PER_CHUNK,
                        () -> new PanelListWriter(coded, source, lists)::findTight);
        int partRows = Math.ceilDiv(FLOATS_PER_PART, coded.transform().space().dimensions() * PANEL_ROWS) * PANEL_ROWS;
        List<Part> parts = new ArrayList<>();
        for (int list = 0; list < coded.count(); list++) {
            for (int from = lists.starts()[list]; from < lists.starts()[list + 1]; from += partRows) {
                parts.add(new Part(list, from, Math.min(from + partRows, lists.starts()[list + 1])));
            }
        }
        float[] errors = new float[parts.size()];
        workers.run("coding", parts.size(), 1, () -> {
            PanelListWriter writer = new PanelListWriter(coded, source, lists);
            return (part, _) -> errors[part] = writer.write(parts.get(part));
        });
        for (int part = 0; part < errors.length; part++) {
            int list = parts.get(part).list;
            coded.errors()[list] = Math.max(coded.errors()[list], errors[part]);
        }
        // A panel's radius also covers those after it, so that the radii of a list never rise.
        for (int list = 0; list < coded.count(); list++) {
            for (int panel = coded.firstPanels()[list + 1] - 2; panel >= coded.firstPanels()[list]; panel--) {
                coded.radii()[panel] = Math.max(coded.radii()[panel], coded.radii()[panel + 1]);
            }
        }
    }

    private void findTight(int fromList, int toList) {
        int stride = coded.transform().layout().stride();
        float[] stripes = new float[DenseKernel.STRIPES];
        for (int list = fromList; list < toList; list++) {
            int count = Math.min(TIGHTNESS_SAMPLE, lists.size(list));
            float[] points = reader.read(lists.items(), lists.starts()[list], lists.starts()[list] + count);
            float spread = 0;
            for (int i = 0; i < count; i++) {
                spread += quantizer.squaredDistance(points, i, centroids, list) / count;
            }
            float square =
                    DenseKernel.INSTANCE.dot(centroids, list * stride, centroids, list * stride, stride, stripes);
            coded.tight()[list] = square > TIGHTNESS * TIGHTNESS * spread ? 1 : 0;
        }
    }

    /** Returns the largest error of a code. */
    private float write(Part part) {
        float[] points = reader.read(lists.items(), part.from, part.to);
        long[] farthestFirst = new long[part.to - part.from];
        for (int i = 0; i < farthestFirst.length; i++) {
            float square = quantizer.squaredDistance(points, i, centroids, part.list);
            farthestFirst[i] = (long) -Float.floatToRawIntBits(square) << Integer.SIZE | i;
        }
        Arrays.sort(farthestFirst);
        int position = coded.firstPanels()[part.list] * PANEL_ROWS + part.from - lists.starts()[part.list];
        int firstPosition = position;
        float[] errors = new float[farthestFirst.length];
        for (long sorted : farthestFirst) {
            int i = (int) sorted;
            if (coded.isTight(part.list)) {
                encoder.encodeResidual(points, i, centroids, part.list, position);
            } else {
                encoder.encode(points, i, position);
            }

            errors[position - firstPosition] = encoder.lastError();
            if (position % PANEL_ROWS == 0) {
                float square = Float.intBitsToFloat(-(int) (sorted >> Integer.SIZE));
                coded.radii()[position / PANEL_ROWS] = (float) Math.sqrt(square + MIN_SQUARE) * ROUNDING;
            }
            coded.rowNumbers().setAtIndex(Layouts.INT, position++, lists.items()[part.from + i]);
        }
        for (; position % PANEL_ROWS != 0; position++) {
            coded.panels().writeNothing(position);
            coded.rowNumbers().setAtIndex(Layouts.INT, position, -1);
        }
        return exemptOutliers(firstPosition, errors);
    }

    /**
     * A huge row has a huge error, under which its list could rule nothing out. A few such rows are made to pass every
     * limit instead. Returns the largest error of the others.
     */
    private float exemptOutliers(int firstPosition, float[] errors) {
        float[] padded = Arrays.copyOf(errors, Math.ceilDiv(errors.length, DenseKernel.STRIPES) * DenseKernel.STRIPES);
        float limit = OUTLIER_FACTOR
                * RankSelector.ofRank(padded, padded.length, padded.length - errors.length / ROWS_PER_OUTLIER);
        float largest = 0;
        for (int i = 0; i < errors.length; i++) {
            if (errors[i] > limit) {
                coded.panels().passAlways(firstPosition + i);
            } else {
                largest = Math.max(largest, errors[i]);
            }
        }
        return largest;
    }
}
