package dev.kith.io.internal.source;

import dev.kith.Precision;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;

/** One pass over the first blocks of a file, for the numbers of some columns and the text of others. */
final class BlockScan {
    final MatrixBuilder matrix;
    private final BlockSource source;
    private final int[] columns;
    private final int[] offsets;
    private final int[] textColumns;
    private final TextPages.Part[][] parts;
    private final int rows;

    BlockScan(BlockSource source, int[] columns, int[] textColumns, int blocks, int rows) {
        this.source = source;
        this.columns = columns;
        this.textColumns = textColumns;
        this.rows = rows;
        offsets = new int[columns.length + 1];
        for (int i = 0; i < columns.length; i++) {
            offsets[i + 1] = offsets[i] + source.fields().get(columns[i]).width();
        }
        matrix = new MatrixBuilder(rows, offsets[columns.length], Precision.DOUBLE);
        parts = new TextPages.Part[textColumns.length][blocks];
    }

    TextPages texts(int textColumn) {
        return new TextPages(List.of(parts[textColumn]));
    }

    /** What one thread does with each block that it is given. */
    IntConsumer worker() {
        int[] all = Arrays.copyOf(columns, columns.length + textColumns.length);
        System.arraycopy(textColumns, 0, all, columns.length, textColumns.length);
        return new Worker(source.cursor(all));
    }

    private final class Worker implements IntConsumer {
        private final RowCursor cursor;
        private final MatrixBuilder.Batch batch = matrix.new Batch();

        Worker(RowCursor cursor) {
            this.cursor = cursor;
        }

        @Override
        public void accept(int block) {
            int end = Math.min(rows, source.firstRow(block + 1));
            for (TextPages.Part[] column : parts) {
                column[block] = new TextPages.Part(source.firstRow(block), end);
            }
            cursor.seek(block);
            for (int row = source.firstRow(block); row < end; row += batch.capacity) {
                int count = Math.min(batch.capacity, end - row);
                for (int i = 0; i < count; i++) {
                    cursor.next();
                    readNumbers(i * offsets[columns.length]);
                    readTexts(block);
                }
                batch.store(row, count);
            }
        }

        private void readNumbers(int at) {
            int i = 0;
            try {
                for (; i < columns.length; i++) {
                    cursor.numbers(columns[i], batch.numbers, at + offsets[i]);
                }
            } catch (BadCellException e) {
                throw e.at(cursor.place(), source.fields().get(columns[i]).label(columns[i]));
            }
        }

        private void readTexts(int block) {
            for (int i = 0; i < textColumns.length; i++) {
                parts[i][block].add(cursor.text(textColumns[i]), cursor.isString(textColumns[i]));
            }
        }
    }
}
