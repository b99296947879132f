package dev.kith.quantize;

import static dev.kith.kernel.CodeKernel.PANEL_ROWS;

import dev.kith.kernel.DenseKernel;
import dev.kith.search.Bisection;
import dev.kith.search.Collector;
import dev.kith.search.Request;
import dev.kith.search.Shortlist;
import java.util.function.IntConsumer;

/** One thread's means of scanning the {@link CodedLists} for the rows that may matter to a hunt. */
final class ListScanner {
    private final CodedLists lists;
    private final double caution;
    private final IntConsumer drain;
    private final double nanosPerCoding;
    private final Coder coder;
    private final Code residual;
    private final float[] squares = new float[Panels.STRETCH * PANEL_ROWS];
    private final int[] places = new int[PANEL_ROWS];

    /** @param drain scores all the candidates of a query */
    ListScanner(CodedLists lists, double caution, IntConsumer drain) {
        Shape shape = lists.embedding().shape();
        this.lists = lists;
        this.caution = caution;
        this.drain = drain;
        this.nanosPerCoding = Costs.coding(shape);
        this.coder = Coder.ofQueries(shape);
        this.residual = new Code(shape);
    }

    /** Codes a query as most lists want it. */
    void code(float[] points, int query, Code into) {
        coder.code(points, query, into);
    }

    /** Scans a list up to a panel, for the query that has this index among the points, and this code. */
    void scan(int list, int endPanel, float[] points, int query, Code code, Hunt hunt) {
        double nanos = Costs.LIST;
        if (lists.isTight(list)) {
            code = residual;
            coder.code(points, query, lists.centres().points(), list, code);
            nanos += nanosPerCoding;
        }
        int firstPanel = lists.firstPanels()[list];
        double error = caution * (lists.errors()[list] + code.error);
        for (int panel = firstPanel; panel < endPanel; panel += Panels.STRETCH) {
            long swept = lists.panels()
                    .sweep(code, panel, Math.min(Panels.STRETCH, endPanel - panel), limit(hunt, error), squares, 0);
            nanos += Costs.STAGE * (int) (swept >> Integer.SIZE);
            if (hunt.shortlist().limit() == Double.POSITIVE_INFINITY
                    && hunt.collector().request().filter() == null) {
                findFirstLimit(panel, Math.min(Panels.STRETCH, endPanel - panel), error, query, hunt);
            }
            for (int alive = (int) swept; alive != 0; alive &= alive - 1) {
                sift(
                        panel * PANEL_ROWS,
                        Integer.numberOfTrailingZeros(alive) * PANEL_ROWS,
                        limit(hunt, error),
                        error,
                        hunt);
            }
        }
        hunt.collector().work().visited((endPanel - firstPanel) * PANEL_ROWS, nanos);
    }

    /** Sets a first limit from a whole sweep, which spares the shortlist rows that it would take in only to drop. */
    private void findFirstLimit(int firstPanel, int panels, double error, int query, Hunt hunt) {
        int k = hunt.collector().request().k();
        int keep = hunt.shortlist().keep();
        int rank = keep == Request.ALL ? k : keep;
        if (rank > (panels - 1) * PANEL_ROWS) {
            return;
        }
        float square = Bisection.ofRank(squares, panels * PANEL_ROWS, rank);
        if (keep != Request.ALL) {
            hunt.shortlist().lowerTo(key(square, error));
            return;
        }
        // An exact search can only take its limit from true distances.
        for (int panel = 0; panel < panels; panel++) {
            sift(firstPanel * PANEL_ROWS, panel * PANEL_ROWS, square, error, hunt);
        }
        drain.accept(query);
    }

    private static double key(double square, double error) {
        double nearest = square > error * error ? Math.sqrt(square) - error : 0;
        return nearest * nearest;
    }

    private static float limit(Hunt hunt, double error) {
        double reach = Math.sqrt(hunt.shortlist().limit()) + error;
        return (float) Math.min(reach * reach * (1 + 0x1p-20), Float.MAX_VALUE);
    }

    /** Takes the rows of a panel that are within the limit out of the sweep. */
    private void sift(int firstPosition, int at, float limit, double error, Hunt hunt) {
        Shortlist shortlist = hunt.shortlist();
        Collector collector = hunt.collector();
        boolean filtered = collector.request().filter() != null;
        int found = DenseKernel.INSTANCE.atMost(squares, at, PANEL_ROWS, limit, places);
        for (int i = 0; i < found; i++) {
            int position = firstPosition + places[i];
            if (!filtered || collector.allows(lists.row(position))) {
                shortlist.add(key(squares[places[i]], error), position);
            }
            squares[places[i]] = Float.POSITIVE_INFINITY;
        }
    }
}
