package dev.kith.internal.jit;

import static dev.kith.internal.jit.Drill.LONG;
import static dev.kith.internal.jit.Drill.SHORT;
import static dev.kith.internal.kernel.ColumnKernel.BOXES;
import static dev.kith.internal.kernel.ColumnKernel.POINTS;
import static dev.kith.internal.kernel.PacketKernel.LANES;

import dev.kith.internal.kernel.CodeKernel;
import dev.kith.internal.kernel.CodeTileKernel;
import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.kernel.MarkKernel;
import dev.kith.internal.kernel.PacketKernel;
import dev.kith.internal.kernel.ReductionKernel;
import dev.kith.internal.kernel.ResidualKernel;
import dev.kith.internal.kernel.RoundingKernel;
import dev.kith.internal.kernel.SelectKernel;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.Scorer;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Rows;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;

/** The drills of each kind of job. Their lengths leave tails, and their values lie on both sides of the limits. */
final class Drills {
    private static final int LENGTH = 4 * DenseKernel.PANEL_COLUMNS;
    private static final int WITH_TAIL = LENGTH - 29;

    private Drills() {}

    static List<Drill> ofFloats() {
        DenseKernel dense = DenseKernel.INSTANCE;
        MemorySegment memory = Memory.allocate(LENGTH * Float.BYTES);
        float[] in = new float[LENGTH];
        in[0] = 2;
        in[WITH_TAIL - 2] = 2;
        double[] keys = new double[LENGTH];
        keys[WITH_TAIL - 2] = 2;
        int[] inners = {1, 16};
        float[][] panels = {new float[DenseKernel.PANEL_COLUMNS], new float[16 * DenseKernel.PANEL_COLUMNS]};
        float[] out = new float[5 * DenseKernel.PANEL_COLUMNS];
        float[] stripes = new float[DenseKernel.STRIPES];
        int[] places = new int[LENGTH];
        return List.of(
                new Drill(SHORT, (count, size) -> {
                    while (count-- > 0) {
                        dense.dot(in, 0, in, 0, WITH_TAIL * size, stripes);
                    }
                }),
                new Drill(SHORT, (count, size) -> {
                    while (count-- > 0) {
                        dense.subtract(in, 0, in, 0, WITH_TAIL * size, out, stripes);
                    }
                }),
                new Drill(LONG, (count, size) -> {
                    while (count-- > 0) {
                        dense.multiply(in, 2, 5, panels[size], inners[size], out, DenseKernel.PANEL_COLUMNS);
                    }
                }),
                new Drill(SHORT, (count, size) -> {
                    while (count-- > 0) {
                        dense.toSquares(in, 0, in, 1, LENGTH * size, out);
                    }
                }),
                new Drill(SHORT, (count, size) -> {
                    while (count-- > 0) {
                        dense.atMost(in, 0, WITH_TAIL * size, 1, places);
                    }
                }),
                new Drill(SHORT, (count, size) -> {
                    while (count-- > 0) {
                        dense.load(memory, 0, LENGTH * size, 1, out, 0);
                    }
                }),
                new Drill(SHORT, (count, size) -> {
                    while (count-- > 0) {
                        dense.least(in, LENGTH * size);
                    }
                }),
                new Drill(SHORT, (count, size) -> {
                    while (count-- > 0) {
                        dense.countAtMost(in, WITH_TAIL * size, 1);
                    }
                }),
                new Drill(SHORT, (count, size) -> {
                    while (count-- > 0) {
                        SelectKernel.INSTANCE.countAtMost(keys, WITH_TAIL * size, 1);
                    }
                }),
                new Drill(SHORT, (count, _) -> {
                    while (count-- > 0) {
                        RoundingKernel.INSTANCE.round(in, 0, 1, places);
                    }
                }));
    }

    static List<Drill> ofCodes() {
        MemorySegment memory = Memory.allocate(CodeKernel.panelBytes(CodeKernel.STAGE_STEPS));
        CodeKernel codes = CodeKernel.of(CodeKernel.STAGE_STEPS, memory);
        CodeTileKernel tiles = Objects.requireNonNull(CodeTileKernel.of(CodeKernel.STAGE_STEPS, memory));
        ResidualKernel residuals = ResidualKernel.of(memory);
        MarkKernel marks = MarkKernel.create();
        float[][] points = {{}, new float[2 * DenseKernel.PANEL_COLUMNS]};
        points[1][0] = 2;
        float[] out = new float[CodeTileKernel.TILE * CodeTileKernel.TILE_ROWS];
        int[] words = new int[CodeTileKernel.TILE * CodeKernel.STAGE_WORDS];
        double[] query = new double[LENGTH];
        double[] products = new double[LENGTH];
        long[] terms = new long[LENGTH];
        return List.of(
                new Drill(LONG, (count, size) -> {
                    while (count-- > 0) {
                        codes.advance(memory, 0, size, words, 0, 1, out, 0);
                    }
                }),
                new Drill(LONG, (count, size) -> {
                    while (count-- > 0) {
                        tiles.multiply(memory, 0, size, words, out);
                    }
                }),
                new Drill(SHORT, (count, size) -> {
                    while (count-- > 0) {
                        tiles.advance(memory, 0, size, words, 0, 1, out, out);
                    }
                }),
                new Drill(LONG, (count, size) -> {
                    while (count-- > 0) {
                        residuals.round(points[size], 1, out, products, 0);
                    }
                }),
                new Drill(LONG, (count, size) -> {
                    while (count-- > 0) {
                        residuals.multiplyTile(memory, 0, size, 4, query, 8, products, 16);
                    }
                }),
                new Drill(LONG, (count, size) -> {
                    while (count-- > 0) {
                        residuals.multiply(memory, 0, size, 4, query, products);
                    }
                }),
                new Drill(LONG, (count, size) -> {
                    while (count-- > 0) {
                        residuals.estimate(memory, 0, size, 4, query, 0, 0, 1, 1, out);
                    }
                }),
                new Drill(LONG, (count, size) -> {
                    while (count-- > 0) {
                        marks.mark(1, query, terms, 0, query, terms, size * MarkKernel.TILES_PER_PASS, 4, terms);
                    }
                }));
    }

    static Drill ofTrueDistances(Rows rows, Distance distance) {
        Scorer scorer = Scorer.of(distance, rows);
        scorer.bind(rows.row(rows.size() - 1));
        int[] first = {0};
        double[] distances = {0};
        int callsPerRow = Math.ceilDiv(rows.dimensions(), ReductionKernel.STRIPES);
        return new Drill(SHORT + rows.dimensions(), (count, size) -> {
            while (count-- > 0) {
                scorer.score(first, count % callsPerRow == 0 ? 1 : size, distances);
            }
        });
    }

    static List<Drill> ofPackets(Rows points) {
        PacketKernel kernel = PacketKernel.of(points.data(), points.encoding(), points.dimensions());
        double[] origin = new double[points.dimensions()];
        float[] columns = new float[origin.length * POINTS];
        float[] zeros = new float[columns.length];
        int[] tags = new int[(POINTS + 1) * LANES];
        int[] best = new int[tags.length];
        int[] bounds = new int[LANES];
        return List.of(
                new Drill(LONG, (count, _) -> {
                    while (count-- > 0) {
                        kernel.load(points.data(), 0, 0, origin, columns);
                    }
                }),
                new Drill(SHORT, (count, size) -> {
                    while (count-- > 0) {
                        kernel.boxes(zeros, BOXES * size, zeros, tags, bounds);
                    }
                }),
                new Drill(SHORT, (count, size) -> {
                    while (count-- > 0) {
                        kernel.reached(tags, -size, bounds);
                    }
                }),
                new Drill(SHORT, (count, size) -> {
                    while (count-- > 0) {
                        kernel.points(zeros, POINTS * size, 0, zeros, bounds, tags, 0);
                    }
                }),
                new Drill(SHORT, (count, size) -> {
                    while (count-- > 0) {
                        kernel.merge(tags, 0, (1 + 15 * size) * LANES, tags, best, 1 + 4 * size, zeros, bounds);
                    }
                }));
    }
}
