package dev.kith.internal.graph;

import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.kernel.NodeKernel;
import java.util.Arrays;

/**
 * A query's residuals from the anchors of a {@link QuantizedGraph}, with their look-up tables. Most graphs have only
 * the origin; for the others, the tables of the last few anchors are kept. Not thread-safe.
 */
final class QueryTables {
    private static final int CACHED = 16;

    private final float[][] anchors;
    private final NodeKernel kernel;
    private final boolean isDot;
    private final Table[] tables;
    private final float[] stripes = new float[DenseKernel.STRIPES];
    private float[] query = new float[0];
    private float shift;
    private int filled;

    /** The query as the nodes of one anchor see it. */
    static final class Table {
        final float[] residual;
        final byte[] entries;

        /** The value of one unit of an entry. */
        float step;

        /** The key of the anchor itself. */
        float key;

        private int anchor;

        Table(int dimensions) {
            residual = new float[dimensions];
            entries = new byte[dimensions / 4 * NodeKernel.ENTRIES];
        }
    }

    QueryTables(QuantizedGraph graph, NodeKernel kernel) {
        this.anchors = graph.anchors();
        this.kernel = kernel;
        this.isDot = graph.space().isDot();
        this.tables = new Table[Math.min(CACHED, anchors.length)];
        Arrays.setAll(tables, _ -> new Table(graph.space().dimensions()));
    }

    /** Starts a query, and returns its table for the origin. */
    Table bind(float[] query) {
        this.query = query;
        shift = 0;
        filled = 0;
        return get(0);
    }

    /**
     * Takes the query's squared length out of all keys. For a query far from every node, floats could otherwise not
     * tell the keys apart.
     */
    void shiftKeys() {
        shift = tables[0].key;
        tables[0].key = 0;
    }

    /** What must be added to a key to give a squared distance. */
    float shift() {
        return shift;
    }

    /** How many tables this query has needed. */
    int filled() {
        return filled;
    }

    Table get(int anchor) {
        for (int i = 0; i < Math.min(filled, tables.length); i++) {
            if (tables[i].anchor == anchor) {
                return tables[i];
            }
        }
        return fill(tables[filled++ % tables.length], anchor);
    }

    private Table fill(Table table, int anchor) {
        float[] point = anchors[anchor];
        float[] residual = table.residual;
        for (int i = 0; i < residual.length; i++) {
            residual[i] = query[i] - point[i];
        }
        int largest = 0;
        for (int i = 0; i < residual.length; i += 4) {
            float sum = (Math.abs(residual[i]) + Math.abs(residual[i + 1]))
                    + (Math.abs(residual[i + 2]) + Math.abs(residual[i + 3]));
            largest = Math.max(largest, Float.floatToRawIntBits(sum));
        }
        table.anchor = anchor;
        table.step = Math.max(Float.intBitsToFloat(largest) / NodeKernel.middle(residual.length), 0x1p-90f);
        kernel.fillTables(residual, (1 << NodeKernel.FRACTION) / table.step, table.entries);
        table.key = isDot ? 0 : shift == 0 ? dot(residual, residual) : dot(point, point) - 2 * dot(point, query);
        return table;
    }

    private float dot(float[] left, float[] right) {
        return DenseKernel.INSTANCE.dot(left, 0, right, 0, left.length, stripes);
    }
}
