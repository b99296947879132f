package dev.kith.internal.codec;

import static dev.kith.internal.kernel.ResidualKernel.CODE_BIAS;
import static dev.kith.internal.kernel.ResidualKernel.CODE_BITS;
import static dev.kith.internal.kernel.ResidualKernel.FIELDS;
import static dev.kith.internal.kernel.ResidualKernel.FIELD_BITS;
import static dev.kith.internal.kernel.ResidualKernel.ONES;
import static dev.kith.internal.kernel.ResidualKernel.PANEL_ROWS;
import static dev.kith.internal.kernel.ResidualKernel.WORDS;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.kernel.ResidualKernel;
import dev.kith.internal.linalg.Grouping;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Sections;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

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
        int panels = firstPanels[firstPanels.length - 1];
        CodeLayout layout = source.layout();
        ResidualCodes codes = new ResidualCodes(
                layout,
                centroids,
                firstPanels,
                Memory.allocate(panels * ResidualKernel.panelBytes(layout.stride() / 2)));
        workers.run("encoding", panels, PANELS_PER_CHUNK, () -> {
            PointSource.Reader reader = source.reader();
            Writer writer = new Writer(codes);
            return (from, to) -> {
                for (int panel = from; panel < to; panel++) {
                    int list = Grouping.groupAt(firstPanels, panel);
                    int first = lists.starts()[list] + (panel - firstPanels[list]) * PANEL_ROWS;
                    int count = Math.min(PANEL_ROWS, lists.starts()[list + 1] - first);
                    writer.write(
                            panel, list, reader.read(lists.items(), first, first + count), lists.items(), first, count);
                }
            };
        });
        return codes;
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

    private long terms(int panel) {
        return offset(panel) + ResidualKernel.termsOffset(pairs());
    }

    /** Writes panels. Not thread-safe. */
    private static final class Writer {
        /** The stored double whose coordinates are all zero. */
        private static final double ZERO = ResidualKernel.ODD_ZERO + (double) (CODE_BIAS * ONES);

        /** Undoes {@link ResidualKernel#ODD_UNIT}, and moves the coordinate above the even one. */
        private static final double ODD_FACTOR = 1 << (2 * CODE_BITS);

        private final ResidualCodes codes;
        private final ResidualQuantizer quantizer;
        private final double[] code;
        private final double[] fields;
        private final double[] words;
        private final int[] terms = new int[3 * PANEL_ROWS];

        Writer(ResidualCodes codes) {
            this.codes = codes;
            this.quantizer = new ResidualQuantizer(codes.layout, ResidualKernel.of(codes.data));
            this.code = new double[quantizer.codeLength()];
            this.fields = new double[code.length];
            this.words = new double[codes.pairs() * WORDS];
        }

        void write(int panel, int list, float[] points, int[] rows, int first, int count) {
            for (int word = 0; word < WORDS; word++) {
                Arrays.fill(fields, 0);
                for (int field = 0; field < FIELDS; field++) {
                    int row = ResidualKernel.rowOf(word, field);
                    if (row < count) {
                        quantizer.codeRow(points, row, codes.centroids, list, code);
                        addField(1L << (field * FIELD_BITS));
                        setTerms(row, quantizer.scale, quantizer.square, rows[first + row]);
                    } else {
                        setTerms(row, 0, Float.POSITIVE_INFINITY, -1);
                    }
                }
                for (int pair = 0; pair < codes.pairs(); pair++) {
                    words[pair * WORDS + word] = ZERO + (fields[2 * pair] + ODD_FACTOR * fields[2 * pair + 1]);
                }
            }
            MemorySegment.copy(words, 0, codes.data, Layouts.DOUBLE, codes.offset(panel), words.length);
            MemorySegment.copy(terms, 0, codes.data, Layouts.INT, codes.terms(panel), terms.length);
        }

        private void addField(long unit) {
            double factor = (double) unit;
            for (int i = 0; i < fields.length; i++) {
                fields[i] += factor * code[i];
            }
        }

        private void setTerms(int row, float scale, float square, int number) {
            terms[row] = Float.floatToRawIntBits(scale);
            terms[PANEL_ROWS + row] = Float.floatToRawIntBits(square);
            terms[2 * PANEL_ROWS + row] = number;
        }
    }
}
