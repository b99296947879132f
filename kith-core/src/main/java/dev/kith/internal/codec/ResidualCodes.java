package dev.kith.internal.codec;

import static dev.kith.internal.kernel.ResidualKernel.PANEL_ROWS;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.kernel.ResidualKernel;
import dev.kith.internal.linalg.Grouping;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Sections;
import java.lang.foreign.MemorySegment;

/**
 * Lists of rows, each row as a 6-bit code of its residual from the list's centroid. A list fills whole panels of {@link
 * ResidualKernel}.
 *
 * @param firstPanels the first panel of each list, and then the number of panels
 */
public record ResidualCodes(CodeLayout layout, float[] centroids, int[] firstPanels, MemorySegment data)
        implements ListCodes {
    private static final int PANELS_PER_CHUNK = 16;
    private static final double MIN_DEVIATIONS = 1;

    /** Encodes the points of each group as a list. */
    public static ResidualCodes encode(PointSource source, float[] centroids, Grouping lists, Workers workers) {
        int[] firstPanels = lists.firstBlocks(PANEL_ROWS);
        ResidualCodes codes = allocate(source.layout(), centroids, firstPanels);
        workers.run("encoding", firstPanels[lists.count()], PANELS_PER_CHUNK, () -> {
            PointSource.Reader reader = source.reader();
            ResidualWriter writer = new ResidualWriter(codes);
            return (from, to) -> {
                for (int panel = from; panel < to; panel++) {
                    int list = Grouping.groupAt(firstPanels, panel);
                    int first = lists.starts()[list] + (panel - firstPanels[list]) * PANEL_ROWS;
                    int count = Math.min(PANEL_ROWS, lists.starts()[list + 1] - first);
                    writer.write(
                            panel,
                            list,
                            reader.read(lists.items(), first, first + count),
                            0,
                            count,
                            point -> lists.items()[first + point]);
                }
            };
        });
        return codes;
    }

    static ResidualCodes allocate(CodeLayout layout, float[] centroids, int[] firstPanels) {
        long bytes = firstPanels[firstPanels.length - 1] * ResidualKernel.panelBytes(layout.stride() / 2);
        return new ResidualCodes(layout, centroids, firstPanels, Memory.allocate(bytes));
    }

    public static ResidualCodes open(Sections sections, CodeLayout layout, float[] centroids) {
        return new ResidualCodes(layout, centroids, sections.ints("lists"), sections.segment("panels"));
    }

    @Override
    public void save(Sections sections) {
        sections.put("lists", firstPanels).put("panels", data);
    }

    @Override
    public ListScorer scorer() {
        return new ResidualScorer(this);
    }

    @Override
    public boolean sharesScans() {
        return true;
    }

    @Override
    public double deviations(double thoroughness) {
        return MIN_DEVIATIONS + Math.sqrt(thoroughness);
    }

    /** The row at a position, or -1. */
    public int row(int position) {
        return data.get(
                Layouts.INT, terms(position / PANEL_ROWS) + (2L * PANEL_ROWS + position % PANEL_ROWS) * Float.BYTES);
    }

    /** The scale of a typical row of a panel: the lesser of the first two, so that one outlier has no say. */
    float typicalScale(int panel) {
        return Math.min(data.get(Layouts.FLOAT, terms(panel)), data.get(Layouts.FLOAT, terms(panel) + Float.BYTES));
    }

    int pairs() {
        return layout.stride() / 2;
    }

    long offset(int panel) {
        return panel * ResidualKernel.panelBytes(pairs());
    }

    long terms(int panel) {
        return offset(panel) + ResidualKernel.termsOffset(pairs());
    }
}
