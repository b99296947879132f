package dev.kith.quantize;

import static dev.kith.kernel.CodeKernel.PANEL_ROWS;
import static dev.kith.kernel.CodeKernel.TILE;

import dev.kith.kernel.DenseKernel;
import dev.kith.search.Collector;
import dev.kith.search.Shortlist;
import java.util.function.IntConsumer;

/** Scans one of the {@link CodedLists} for a few queries at once, and adds the rows that may matter to their hunts. */
final class ListScanner {
    private final CodedLists lists;
    private final int stride;
    private final double caution;
    private final double nanosPerRow;
    private final double nanosPerList;
    private final IntConsumer afterFinds;
    private final Tile tile;
    private final float[] squares = new float[Tile.STRETCH * PANEL_ROWS];
    private final int[] places = new int[squares.length];
    private final int[] queries = new int[TILE];
    private final int[] endPanels = new int[TILE];
    private int size;

    /**
     * @param caution the share of the codes' errors that keys allow for: with 1 they are lower bounds
     * @param afterFinds hears the query whose shortlist has grown
     */
    ListScanner(CodedLists lists, double caution, IntConsumer afterFinds) {
        this.lists = lists;
        this.stride = lists.embedding().shape().stride();
        this.caution = caution;
        this.nanosPerRow = Costs.code(stride);
        this.nanosPerList = Costs.rounding(stride);
        this.afterFinds = afterFinds;
        this.tile = new Tile(lists.embedding().shape());
    }

    /** Queues a query for the list's panels up to {@code endPanel}, and scans once the tile is full. */
    void add(int list, int query, int endPanel, float[] points, Hunt[] hunts) {
        tile.set(size, points, query * stride, lists.centres().points(), list * stride);
        queries[size] = query;
        endPanels[size++] = endPanel;
        int rows = (endPanel - lists.firstPanels()[list]) * PANEL_ROWS;
        hunts[query].collector().work().visited(rows, nanosPerList + rows * nanosPerRow);
        if (size == TILE) {
            flush(list, hunts);
        }
    }

    /** Scans the list for the queries that wait. */
    void flush(int list, Hunt[] hunts) {
        int end = 0;
        for (int member = 0; member < size; member++) {
            end = Math.max(end, endPanels[member]);
        }
        for (int panel = lists.firstPanels()[list]; panel < end; panel += Tile.STRETCH) {
            int panels = Math.min(Tile.STRETCH, end - panel);
            tile.multiply(size, lists.codes(), panel, panels);
            float rowError = 0;
            for (int i = 0; i < panels; i++) {
                rowError = Math.max(rowError, lists.errors()[panel + i]);
            }
            for (int member = 0; member < size; member++) {
                if (panel < endPanels[member]) {
                    sift(member, hunts[queries[member]], panel, Math.min(panels, endPanels[member] - panel), rowError);
                }
            }
        }
        size = 0;
    }

    private void sift(int member, Hunt hunt, int panel, int panels, float rowError) {
        float least = tile.squares(member, lists.codes(), panel, panels, squares, 0);
        Shortlist shortlist = hunt.shortlist();
        double reach = Math.sqrt(shortlist.limit()) + caution * (rowError + tile.error(member));
        float limit = (float) Math.min(reach * reach * (1 + 0x1p-20), Float.MAX_VALUE);
        if (least > limit) {
            return;
        }
        Collector collector = hunt.collector();
        boolean filtered = collector.request().filter() != null;
        int found = DenseKernel.INSTANCE.atMost(squares, panels * PANEL_ROWS, limit, places);
        for (int i = 0; i < found; i++) {
            int position = panel * PANEL_ROWS + places[i];
            double error = caution * (lists.errors()[position / PANEL_ROWS] + tile.error(member));
            double nearest = Math.max(0, Math.sqrt(squares[places[i]]) - error);
            if (nearest * nearest <= shortlist.limit() && (!filtered || collector.allows(lists.row(position)))) {
                shortlist.add(nearest * nearest, position);
            }
        }
        afterFinds.accept(queries[member]);
    }
}
