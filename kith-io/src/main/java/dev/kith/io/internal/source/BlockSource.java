package dev.kith.io.internal.source;

import dev.kith.Vectors;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * A file whose rows come in blocks that can be parsed on their own. Each request is one pass over the blocks, on
 * several threads, that parses only the columns asked for.
 */
public abstract class BlockSource extends TableSource {
    private static final int PASSES_FOR_ONE_COLUMN = 3;

    private final ReadSettings options;
    private final int[] firstRows;
    private final Map<Integer, TextPages> texts = new HashMap<>();

    /** The columns whose text the next full pass collects. */
    private final BitSet expected = new BitSet();

    /** Takes the first row of each block, followed by the number of rows. */
    protected BlockSource(String name, int[] firstRows, ReadSettings options) {
        super(name);
        this.firstRows = firstRows;
        this.options = options;
    }

    /** A cursor that will be asked for these columns alone. */
    protected abstract RowCursor cursor(int[] columns);

    @Override
    public final int size() {
        return firstRows[firstRows.length - 1];
    }

    @Override
    public final synchronized void expectTexts(int column) {
        expected.set(column, !texts.containsKey(column));
    }

    @Override
    public final synchronized Vectors numbers(int[] columns, int rows) {
        return scan(columns, rows).vectors();
    }

    @Override
    public final synchronized TextPages texts(int column) {
        if (!texts.containsKey(column)) {
            // A caller that goes through many columns gets twice as many from each pass, and so needs few passes.
            int wanted = texts.size() < PASSES_FOR_ONE_COLUMN ? 1 : texts.size();
            for (int next = column; next < fields().size() && wanted > 0; next++) {
                if (!texts.containsKey(next)
                        && fields().get(next).kind() == fields().get(column).kind()) {
                    expected.set(next);
                    wanted--;
                }
            }
            scan(new int[0], size());
        }
        return Objects.requireNonNull(texts.get(column));
    }

    @Override
    public final boolean isString(int column, int row) {
        return texts(column).isString(row);
    }

    /** Parses the numbers of some columns and, if that takes in all rows, collects the texts that are expected. */
    private MatrixBuilder scan(int[] columns, int rows) {
        int[] textColumns = rows == size() ? expected.stream().toArray() : new int[0];
        int blocks = rows == 0 ? 0 : blockOf(rows - 1) + 1;
        BlockScan scan = new BlockScan(this, columns, textColumns, blocks, rows);
        ParallelPass.run(options, blocks, scan::worker);
        for (int i = 0; i < textColumns.length; i++) {
            texts.put(textColumns[i], scan.texts(i));
            expected.clear(textColumns[i]);
        }
        return scan.matrix;
    }

    final int firstRow(int block) {
        return firstRows[block];
    }

    @Override
    public String place(int row) {
        int block = blockOf(row);
        RowCursor cursor = cursor(new int[0]);
        cursor.seek(block);
        for (int passed = firstRows[block]; passed <= row; passed++) {
            cursor.next();
        }
        return cursor.place();
    }

    /** No block is empty, so first rows are distinct. */
    private int blockOf(int row) {
        int found = Arrays.binarySearch(firstRows, row);
        return found < 0 ? -found - 2 : found;
    }
}
