package dev.kith.io.internal.sparse;

import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.io.internal.cell.CellParser;
import dev.kith.io.internal.cell.TypeInference;
import dev.kith.io.internal.source.BadCellException;
import dev.kith.io.internal.source.CellKind;
import dev.kith.io.internal.source.ColumnInfo;
import dev.kith.io.internal.source.MatrixBuilder;
import dev.kith.io.internal.source.ReadSettings;
import dev.kith.io.internal.source.TableSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** One column of sparse vectors, and before it any columns of text, such as labels. */
class SparseSource extends TableSource {
    private static final int SAMPLED_VALUES = 1000;

    private final Vectors vectors;
    private final List<IntFunction<String>> texts;
    private final List<ColumnInfo> fields = new ArrayList<>();
    private final CellParser[] parsers;

    SparseSource(String name, String column, Vectors vectors, Map<String, List<String>> others, ReadSettings options) {
        super(name);
        this.vectors = vectors.isSparse()
                        && !MatrixBuilder.staysSparse(vectors.nonZeros(), vectors.size(), vectors.dimensions())
                ? vectors.toDense()
                : vectors;
        texts = new ArrayList<>();
        List<TypeInference> inferences = new ArrayList<>();
        others.forEach((header, cells) -> {
            TypeInference inference = new TypeInference(options.missing());
            cells.stream().distinct().limit(SAMPLED_VALUES).forEach(cell -> inference.add(cell, false));
            inferences.add(inference);
            fields.add(inference.field(header));
            texts.add(cells::get);
        });
        parsers = TypeInference.parsers(inferences, options, true);
        fields.add(new ColumnInfo(column, CellKind.VECTOR, vectors.dimensions()));
        texts.add(row -> Arrays.toString(this.vectors.row(row)));
    }

    @Override
    public int size() {
        return vectors.size();
    }

    @Override
    public List<ColumnInfo> fields() {
        return fields;
    }

    @Override
    public boolean named() {
        return !fields.getLast().name().isEmpty();
    }

    @Override
    public boolean isSparse(int column) {
        return column == parsers.length && vectors.isSparse();
    }

    @Override
    public boolean isString(int column, int row) {
        return false;
    }

    @Override
    public IntFunction<String> texts(int column) {
        return texts.get(column);
    }

    @Override
    public Vectors numbers(int[] columns, int rows) {
        if (columns.length == 1 && columns[0] == parsers.length) {
            return vectors.slice(0, rows);
        }
        MatrixBuilder matrix = new MatrixBuilder(
                rows,
                IntStream.of(columns).map(column -> fields.get(column).width()).sum(),
                Precision.DOUBLE);
        int dimension = 0;
        for (int column : columns) {
            double[] cell = new double[fields.get(column).width()];
            for (int row = 0; row < rows; row++) {
                matrix.set(
                        row, dimension, column == parsers.length ? vectors.row(row, cell) : parse(column, row, cell));
            }
            dimension += cell.length;
        }
        return matrix.vectors();
    }

    final Vectors vectors() {
        return vectors;
    }

    private double[] parse(int column, int row, double[] cell) {
        try {
            parsers[column].parse(texts.get(column).apply(row), cell, 0);
            return cell;
        } catch (BadCellException e) {
            throw e.at(place(row), fields.get(column).name());
        }
    }
}
