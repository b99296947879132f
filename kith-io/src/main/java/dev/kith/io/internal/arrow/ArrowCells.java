package dev.kith.io.internal.arrow;

import dev.kith.io.internal.columnar.CellReader;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;

/** Walks the rows of one Arrow column, down through the structs and lists above its values. */
final class ArrowCells extends CellReader {
    private final Iterator<ArrowBatch> batches;
    private final List<ArrowField> path;
    private List<ArrowArray> arrays = List.of();
    private int rows;
    private int row;

    ArrowCells(Iterator<ArrowBatch> batches, List<ArrowField> path) {
        super(path.stream().anyMatch(ArrowField::isList));
        this.batches = batches;
        this.path = path;
    }

    @Override
    public void next() {
        while (row == rows) {
            ArrowBatch batch = batches.next();
            arrays = path.stream().map(batch::array).toList();
            rows = batch.size();
            row = 0;
        }
        from = row++;
        to = row;
        for (ArrowArray level : arrays.subList(0, arrays.size() - 1)) {
            // The values under a null are arbitrary, so a cell with a null list or struct in it is missing as a whole.
            for (int i = from; i < to; i++) {
                to = level.isNull(i) ? from : to;
            }
            if (level.field().isList() && from < to) {
                from = level.offset(from);
                to = level.offset(to);
            }
        }
        if (from < to) {
            Objects.checkFromToIndex(from, to, arrays.getLast().size());
        } else {
            to = from;
        }
    }

    @Override
    protected boolean isNull(int value) {
        return arrays.getLast().isNull(value);
    }

    @Override
    protected double number(int value) {
        return arrays.getLast().number(value);
    }

    @Override
    protected String text(int value) {
        return arrays.getLast().text(value);
    }
}
