package dev.kith.internal.lists;

import static dev.kith.internal.kernel.CodeKernel.PANEL_ROWS;

import dev.kith.internal.codec.CodeLayout;
import dev.kith.internal.codec.CodePanels;
import dev.kith.internal.codec.ScalarCode;
import dev.kith.internal.codec.ScalarQuantizer;
import dev.kith.internal.collect.CandidateBuffer;
import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.RankSelector;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.cost.CostModel;
import dev.kith.internal.kernel.DenseKernel;
import java.util.function.IntConsumer;

/** One thread's means of scanning the {@link InvertedLists} for the rows that may matter to a state. */
final class ListScanner {
    private final InvertedLists lists;
    private final double caution;
    private final IntConsumer drain;
    private final double nanosPerCoding;
    private final ScalarQuantizer quantizer;
    private final ScalarCode residual;
    private final float[] squares = new float[CodePanels.STRETCH * PANEL_ROWS];
    private final int[] places = new int[PANEL_ROWS];

    /** @param drain scores all the candidates of a query */
    ListScanner(InvertedLists lists, double caution, IntConsumer drain) {
        CodeLayout layout = lists.transform().layout();
        this.lists = lists;
        this.caution = caution;
        this.drain = drain;
        this.nanosPerCoding = CostModel.quantizeQuery(layout.stages());
        this.quantizer = ScalarQuantizer.ofQueries(layout);
        this.residual = new ScalarCode(layout);
    }

    /** Codes a query as most lists want it. */
    void code(float[] points, int query, ScalarCode into) {
        quantizer.code(points, query, into);
    }

    /** Scans a list up to a panel, for the query that has this index among the points, and this code. */
    void scan(int list, int endPanel, float[] points, int query, ScalarCode code, QueryState state) {
        double nanos = CostModel.LIST;
        if (lists.isTight(list)) {
            code = residual;
            quantizer.code(points, query, lists.centroids().points(), list, code);
            nanos += nanosPerCoding;
        }
        int firstPanel = lists.firstPanels()[list];
        double error = caution * (lists.errors()[list] + code.error);
        for (int panel = firstPanel; panel < endPanel; panel += CodePanels.STRETCH) {
            long swept = lists.panels()
                    .sweep(
                            code,
                            panel,
                            Math.min(CodePanels.STRETCH, endPanel - panel),
                            limit(state, error),
                            squares,
                            0);
            nanos += CostModel.STAGE * (int) (swept >> Integer.SIZE);
            if (state.candidates().limit() == Double.POSITIVE_INFINITY
                    && state.collector().request().filter() == null) {
                findFirstLimit(panel, Math.min(CodePanels.STRETCH, endPanel - panel), error, query, state);
            }
            for (int alive = (int) swept; alive != 0; alive &= alive - 1) {
                sift(
                        panel * PANEL_ROWS,
                        Integer.numberOfTrailingZeros(alive) * PANEL_ROWS,
                        limit(state, error),
                        error,
                        state);
            }
        }
        state.collector().work().visited((endPanel - firstPanel) * PANEL_ROWS, nanos);
    }

    /** Sets a first limit from a whole sweep, which spares the candidate buffer rows that it would take in only to drop. */
    private void findFirstLimit(int firstPanel, int panels, double error, int query, QueryState state) {
        int k = state.collector().request().k();
        int keep = state.candidates().keep();
        int rank = keep == SearchRequest.ALL ? k : keep;
        if (rank > (panels - 1) * PANEL_ROWS) {
            return;
        }
        float square = RankSelector.ofRank(squares, panels * PANEL_ROWS, rank);
        if (keep != SearchRequest.ALL) {
            state.candidates().lowerTo(key(square, error));
            return;
        }
        // An exact search can only take its limit from true distances.
        for (int panel = 0; panel < panels; panel++) {
            sift(firstPanel * PANEL_ROWS, panel * PANEL_ROWS, square, error, state);
        }
        drain.accept(query);
    }

    private static double key(double square, double error) {
        double nearest = square > error * error ? Math.sqrt(square) - error : 0;
        return nearest * nearest;
    }

    private static float limit(QueryState state, double error) {
        double reach = Math.sqrt(state.candidates().limit()) + error;
        return (float) Math.min(reach * reach * (1 + 0x1p-20), Float.MAX_VALUE);
    }

    /** Takes the rows of a panel that are within the limit out of the sweep. */
    private void sift(int firstPosition, int at, float limit, double error, QueryState state) {
        CandidateBuffer candidates = state.candidates();
        Collector collector = state.collector();
        boolean filtered = collector.request().filter() != null;
        int found = DenseKernel.INSTANCE.atMost(squares, at, PANEL_ROWS, limit, places);
        for (int i = 0; i < found; i++) {
            int position = firstPosition + places[i];
            if (!filtered || collector.allows(lists.row(position))) {
                candidates.add(key(squares[places[i]], error), position);
            }
            squares[places[i]] = Float.POSITIVE_INFINITY;
        }
    }
}
