package dev.kith.internal.flat;

import static dev.kith.internal.codec.PanelSweep.MAX_MEMBERS;
import static dev.kith.internal.codec.PanelSweep.MAX_PANELS;
import static dev.kith.internal.kernel.CodeKernel.PANEL_ROWS;

import dev.kith.internal.codec.CodeLayout;
import dev.kith.internal.codec.PanelSweep;
import dev.kith.internal.codec.ScalarCode;
import dev.kith.internal.codec.ScalarQuantizer;
import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.RankSelector;
import dev.kith.internal.cost.CostModel;
import dev.kith.internal.kernel.DenseKernel;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Scans one of the {@link PanelLists} for the queries that ask for it, four at a time, and gives each the rows that its
 * codes cannot rule out. Not thread-safe.
 */
final class PanelScanner {
    private final PanelLists lists;
    private final Consumer<QueryState> rerank;
    private final ScalarQuantizer quantizer;
    private final PanelSweep sweep;
    private final QueryState[] members = new QueryState[MAX_MEMBERS];
    private final int[] endPanels = new int[MAX_MEMBERS];
    private final ScalarCode[] codes = new ScalarCode[MAX_MEMBERS];
    private final ScalarCode[] residuals = new ScalarCode[MAX_MEMBERS];
    private final float[] firstSquares = new float[MAX_PANELS * PANEL_ROWS];
    private final int[] places = new int[PANEL_ROWS];
    private int list;
    private int count;

    /** @param rerank scores enough of a query's candidates to bring its limit up to date */
    PanelScanner(PanelLists lists, Consumer<QueryState> rerank) {
        CodeLayout layout = lists.transform().layout();
        this.lists = lists;
        this.rerank = rerank;
        this.quantizer = ScalarQuantizer.ofQueries(layout);
        this.sweep = new PanelSweep(lists.panels());
        Arrays.setAll(residuals, _ -> new ScalarCode(layout));
    }

    /** Codes a query for the lists that are not tight. */
    void code(float[] points, int query, QueryState state) {
        quantizer.code(points, query, state.code());
    }

    /** Asks for a list up to a panel. The scan may wait for other queries, until {@link #flush}. */
    void request(int list, int endPanel, float[] points, int query, QueryState state) {
        if (list != this.list) {
            flush();
            this.list = list;
        }
        double nanos = CostModel.LIST;
        codes[count] = state.code();
        if (lists.isTight(list)) {
            codes[count] = residuals[count];
            quantizer.code(points, query, lists.centroids().points(), list, codes[count]);
            nanos += CostModel.quantizeQuery(lists.transform().layout().stages());
        }
        state.collector().work().visited((endPanel - lists.firstPanels()[list]) * PANEL_ROWS, nanos);
        members[count] = state;
        endPanels[count++] = endPanel;
        if (count == MAX_MEMBERS) {
            flush();
        }
    }

    void flush() {
        int end = 0;
        for (int member = 0; member < count; member++) {
            end = Math.max(end, endPanels[member]);
        }
        for (int panel = lists.firstPanels()[list]; panel < end; panel += MAX_PANELS) {
            sweep.reset(panel);
            for (int member = 0; member < count; member++) {
                sweep.join(member, codes[member], panels(member, panel), limit(member));
            }
            sweep.run();
            for (int member = 0; member < count; member++) {
                collect(member, panel);
            }
        }
        count = 0;
    }

    private int panels(int member, int firstPanel) {
        return Math.clamp(endPanels[member] - firstPanel, 0, MAX_PANELS);
    }

    private void collect(int member, int firstPanel) {
        QueryState state = members[member];
        state.collector().work().visited(0, CostModel.STAGE * sweep.stages(member));
        if (sweep.alive(member) == 0) {
            return;
        }
        int rows = panels(member, firstPanel) * PANEL_ROWS;
        if (state.wantsFirstLimit(rows)) {
            System.arraycopy(sweep.squares(), PanelSweep.start(member), firstSquares, 0, rows);
            sift(
                    member,
                    firstPanel,
                    RankSelector.nearRank(
                            firstSquares, rows, state.collector().request().k()));
            rerank.accept(state);
        }
        sift(member, firstPanel, limit(member));
        if (state.isDue()) {
            rerank.accept(state);
        }
    }

    /** Moves the rows that are within a limit from the sweep to the candidates. */
    private void sift(int member, int firstPanel, float limit) {
        Collector collector = members[member].collector();
        boolean isFiltered = collector.request().filter() != null;
        float[] squares = sweep.squares();
        int start = PanelSweep.start(member);
        double error = error(member);
        for (long alive = sweep.alive(member); alive != 0; alive &= alive - 1) {
            int at = start + Long.numberOfTrailingZeros(alive) * PANEL_ROWS;
            int found = DenseKernel.INSTANCE.atMost(squares, at, PANEL_ROWS, limit, places);
            for (int i = 0; i < found; i++) {
                int position = firstPanel * PANEL_ROWS + places[i] - start;
                if (!isFiltered || collector.allows(lists.row(position))) {
                    members[member].add(squares[places[i]], error, position);
                }
                squares[places[i]] = Float.POSITIVE_INFINITY;
            }
        }
    }

    /** How far the distance between codes can be from that between points. */
    private double error(int member) {
        return (double) lists.errors()[list] + codes[member].error;
    }

    /** The largest squared distance between codes that can matter to a member. */
    private float limit(int member) {
        return members[member].limit(error(member));
    }
}
