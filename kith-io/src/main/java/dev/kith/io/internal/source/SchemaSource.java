package dev.kith.io.internal.source;

import dev.kith.Precision;
import dev.kith.Vectors;
import java.util.List;
import java.util.function.IntFunction;

/** Named columns with no rows. */
public record SchemaSource(@Override String name, @Override List<ColumnInfo> fields) implements TableSource {
    @Override
    public int size() {
        return 0;
    }

    @Override
    public boolean named() {
        return true;
    }

    @Override
    public Vectors numbers(int[] columns, int rows) {
        return new MatrixBuilder(0, columns.length, Precision.DOUBLE).vectors();
    }

    @Override
    public IntFunction<String> texts(int column) {
        return List.<String>of()::get;
    }
}
