package dev.kith.io.internal.parquet;

import dev.hardwood.Validity;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.LayerKind;
import dev.kith.io.internal.source.BadCellException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Walks the rows of one Parquet column. The cell of a row is a range of the values in the current batch. */
final class ParquetCells implements AutoCloseable {
    private final ColumnReader reader;
    private final ParquetLeaf leaf;
    private final List<int[]> listOffsets = new ArrayList<>();
    private Validity validity = Validity.NO_NULLS;
    private @Nullable IntToDoubleFunction numbers;
    private @Nullable IntFunction<String> texts;
    private int records;
    private int nextRecord;
    private int from;
    private int to;

    ParquetCells(ColumnReader reader, ParquetLeaf leaf) {
        this.reader = reader;
        this.leaf = leaf;
    }

    void next() throws IOException {
        while (nextRecord == records) {
            nextBatch();
        }
        from = nextRecord++;
        to = nextRecord;
        for (int[] offsets : listOffsets) {
            from = offsets[from];
            to = offsets[to];
        }
    }

    private void nextBatch() throws IOException {
        if (!reader.nextBatch()) {
            throw new IllegalStateException("a column has fewer rows than the file");
        }
        records = reader.getRecordCount();
        nextRecord = 0;
        validity = reader.getLeafValidity();
        numbers = null;
        texts = null;
        listOffsets.clear();
        for (int layer = 0; layer < reader.getLayerCount(); layer++) {
            if (reader.getLayerKind(layer) == LayerKind.REPEATED) {
                listOffsets.add(reader.getLayerOffsets(layer));
            }
        }
    }

    /** The values in the cell, of which a missing list has none. */
    int length() {
        return to - from;
    }

    /** Fills {@code into} with the cell's numbers. */
    void numbers(double[] into) {
        if (length() == 0) {
            Arrays.fill(into, Double.NaN);
        } else if (length() != into.length) {
            throw BadCellException.wrongLength(length(), into.length);
        }
        if (numbers == null) {
            numbers = leaf.numbers(reader);
        }
        for (int i = from; i < to; i++) {
            into[i - from] = validity.isNull(i) ? Double.NaN : numbers.applyAsDouble(i);
        }
    }

    String text() {
        if (texts == null) {
            texts = leaf.texts(reader);
        }
        StringJoiner text = leaf.isList() ? new StringJoiner(", ", "[", "]").setEmptyValue("") : new StringJoiner("");
        for (int i = from; i < to; i++) {
            text.add(validity.isNull(i) ? (leaf.isList() ? "null" : "") : texts.apply(i));
        }
        return text.toString();
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
