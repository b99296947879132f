package dev.kith.io.internal.parquet;

import dev.hardwood.Validity;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.LayerKind;
import dev.kith.io.internal.columnar.CellReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Walks the rows of one Parquet column, batch by batch. */
final class ParquetCells extends CellReader {
    private final ColumnReader reader;
    private final ParquetLeaf leaf;
    private final List<int[]> listOffsets = new ArrayList<>();
    private Validity validity = Validity.NO_NULLS;
    private @Nullable IntToDoubleFunction numbers;
    private @Nullable IntFunction<String> texts;
    private int records;
    private int nextRecord;

    ParquetCells(ColumnReader reader, ParquetLeaf leaf) {
        super(leaf.isList());
        this.reader = reader;
        this.leaf = leaf;
    }

    @Override
    public void next() throws IOException {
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
            throw new IOException("a column has fewer rows than the file");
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

    @Override
    protected boolean isNull(int value) {
        return validity.isNull(value);
    }

    @Override
    protected double number(int value) {
        if (numbers == null) {
            numbers = leaf.numbers(reader);
        }
        return numbers.applyAsDouble(value);
    }

    @Override
    protected String text(int value) {
        if (texts == null) {
            texts = leaf.texts(reader);
        }
        return texts.apply(value);
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
