package dev.kith.io;

import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.write.CellSink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.ObjIntConsumer;

/** Checks the width of each row, and passes its cells to a format's sink. */
final class SinkWriter implements RowWriter {
    private final CellSink sink;
    private final int width;
    private int column;

    SinkWriter(CellSink sink, int width) {
        this.sink = sink;
        this.width = width;
    }

    @Override
    public RowWriter number(long value) {
        nextCell();
        try {
            sink.whole(value);
            return this;
        } catch (IOException | FormatException e) {
            throw failure(e);
        }
    }

    @Override
    public RowWriter number(double value) {
        nextCell();
        try {
            sink.decimal(value);
            return this;
        } catch (IOException | FormatException e) {
            throw failure(e);
        }
    }

    @Override
    public RowWriter text(String value) {
        nextCell();
        try {
            sink.text(value);
            return this;
        } catch (IOException | FormatException e) {
            throw failure(e);
        }
    }

    @Override
    public RowWriter numeral(String typed) {
        nextCell();
        try {
            sink.numeral(typed);
            return this;
        } catch (IOException | FormatException e) {
            throw failure(e);
        }
    }

    @Override
    public RowWriter missing() {
        return number(Double.NaN);
    }

    @Override
    public RowWriter cell(Column source, int row) {
        if (source.kind() == Column.Kind.NUMBER) {
            return numeral(source.text(row));
        }
        return sink.hasNulls() && source.kind() != Column.Kind.TEXT && source.isMissing(row)
                ? missing()
                : text(source.text(row));
    }

    @Override
    public void endRow() {
        if (column != width) {
            throw new IllegalStateException("a row has " + column + " cells, but the header has " + width);
        }
        column = 0;
    }

    @Override
    public void rows(int count, ObjIntConsumer<RowWriter> source) {
        sink.items(count, (part, item) -> source.accept(new SinkWriter(part, width), item));
    }

    @Override
    public void finish() {
        try {
            sink.finish();
        } catch (IOException | FormatException e) {
            throw failure(e);
        }
    }

    private void nextCell() {
        if (column++ == width) {
            throw new IllegalStateException("a row has more cells than the header's " + width);
        }
    }

    private static RuntimeException failure(Exception cause) {
        return cause instanceof IOException e
                ? new UncheckedIOException(e)
                : new DataException((FormatException) cause);
    }
}
