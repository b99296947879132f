package dev.kith.io.internal.source;

import dev.kith.Precision;
import dev.kith.Vectors;
import java.util.List;
import java.util.function.IntFunction;

/** Named columns with no rows. */
public final class SchemaSource extends TableSource {
    private final List<ColumnInfo> fields;

    public SchemaSource(String name, List<ColumnInfo> fields) {
        super(name);
        this.fields = fields;
    }

    @Override
    public List<ColumnInfo> fields() {
        return fields;
    }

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
