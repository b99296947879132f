package dev.kith.io.source;

import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.io.ReadOptions;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;

/**
 * A file whose rows come in blocks that can be parsed on their own. Each request is one pass over the blocks, on
 * several threads, that parses only the columns asked for.
 */
public abstract class ScannedSource implements Source {
    private static final int PASSES_FOR_ONE_COLUMN = 3;

    private final ReadOptions options;
    private final int[] firstRows;
    private final Map<Integer, Texts> texts = new HashMap<>();

    /** Takes the first row of each block, followed by the number of rows. */
    protected ScannedSource(int[] firstRows, ReadOptions options) {
        this.firstRows = firstRows;
        this.options = options;
    }

    /** A cursor that will be asked for these columns alone. */
    protected abstract Cursor cursor(int[] columns);

    @Override
    public final int size() {
        return firstRows[firstRows.length - 1];
    }

    @Override
    public final Vectors numbers(int[] columns, int rows) {
        int[] offsets = new int[columns.length + 1];
        for (int i = 0; i < columns.length; i++) {
            offsets[i + 1] = offsets[i] + fields().get(columns[i]).width();
        }
        int dimensions = offsets[columns.length];
        Matrix matrix = new Matrix(rows, dimensions, Precision.DOUBLE);
        Passes.run(options, rows == 0 ? 0 : blockOf(rows - 1) + 1, () -> {
            Cursor cursor = cursor(columns);
            Matrix.Batch batch = matrix.new Batch();
            return block -> {
                cursor.seek(block);
                int end = Math.min(rows, firstRows[block + 1]);
                for (int row = firstRows[block]; row < end; row += batch.capacity) {
                    int count = Math.min(batch.capacity, end - row);
                    for (int i = 0; i < count; i++) {
                        readRow(cursor, columns, offsets, batch.numbers, i * dimensions);
                    }
                    batch.store(row, count);
                }
            };
        });
        return matrix.vectors();
    }

    private void readRow(Cursor cursor, int[] columns, int[] offsets, double[] into, int at) {
        cursor.next();
        int i = 0;
        try {
            for (; i < columns.length; i++) {
                cursor.numbers(columns[i], into, at + offsets[i]);
            }
        } catch (BadCell e) {
            throw e.at(cursor.place(), fields().get(columns[i]).label(columns[i]));
        }
    }

    @Override
    public final synchronized IntFunction<String> texts(int column) {
        if (!texts.containsKey(column)) {
            load(withLikelyNext(column));
        }
        return Objects.requireNonNull(texts.get(column));
    }

    /** A caller that goes through many columns gets twice as many from each pass, and so needs few passes. */
    private int[] withLikelyNext(int column) {
        int[] columns = new int[texts.size() < PASSES_FOR_ONE_COLUMN ? 1 : texts.size()];
        int count = 0;
        for (int next = column; next < fields().size() && count < columns.length; next++) {
            if (!texts.containsKey(next)
                    && fields().get(next).kind() == fields().get(column).kind()) {
                columns[count++] = next;
            }
        }
        return Arrays.copyOf(columns, count);
    }

    private void load(int[] columns) {
        int blocks = firstRows.length - 1;
        Texts.Part[][] parts = new Texts.Part[columns.length][blocks];
        Passes.run(options, blocks, () -> {
            Cursor cursor = cursor(columns);
            return block -> {
                for (Texts.Part[] column : parts) {
                    column[block] = new Texts.Part(firstRows[block], firstRows[block + 1]);
                }
                cursor.seek(block);
                for (int row = firstRows[block]; row < firstRows[block + 1]; row++) {
                    cursor.next();
                    for (int i = 0; i < columns.length; i++) {
                        parts[i][block].add(cursor.text(columns[i]));
                    }
                }
            };
        });
        for (int i = 0; i < columns.length; i++) {
            texts.put(columns[i], new Texts(List.of(parts[i])));
        }
    }

    @Override
    public String place(int row) {
        int block = blockOf(row);
        Cursor cursor = cursor(new int[0]);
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
