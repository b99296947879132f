package dev.kith.io.internal.columnar;

import dev.kith.Precision;
import dev.kith.SparseBuilder;
import dev.kith.Vectors;
import dev.kith.io.internal.cell.CellParser;
import dev.kith.io.internal.cell.TypeInference;
import dev.kith.io.internal.source.CellKind;
import dev.kith.io.internal.source.ColumnInfo;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.LibraryCall;
import dev.kith.io.internal.source.MatrixBuilder;
import dev.kith.io.internal.source.ReadLimits;
import dev.kith.io.internal.source.ReadSettings;
import dev.kith.io.internal.source.TableSource;
import dev.kith.io.internal.source.TextPages;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table in one or more columnar files. A list of numbers is a vector, and a string is read as a cell of CSV is. */
public final class ColumnarSource extends TableSource {
    private static final int BATCH_VALUES = 1 << 16;
    private static final int MIN_BATCH_ROWS = 16;
    private static final int SAMPLED_VALUES = 256;

    private final List<ColumnarFile> parts;
    private final List<ColumnType> types;
    private final int size;
    private final List<ColumnInfo> fields = new ArrayList<>();
    private final BitSet sparse = new BitSet();
    private final CellParser[] parsers;
    private final Map<Integer, TextPages> texts = new HashMap<>();

    public ColumnarSource(String name, List<? extends ColumnarFile> files, ReadSettings options) throws IOException {
        super(name);
        parts = files.stream().<ColumnarFile>map(SparkVectors::new).toList();
        types = parts.getFirst().columns();
        size = ReadLimits.checkRows(
                name, parts.stream().mapToLong(ColumnarFile::size).sum());
        if (types.isEmpty()) {
            throw new FormatException(name, "there are no columns");
        }
        for (ColumnarFile part : parts) {
            if (!part.columns().equals(types)) {
                throw new FormatException(
                        part.name(),
                        "its columns or their types differ from those of "
                                + parts.getFirst().name());
            }
        }
        PandasMetadata pandas = PandasMetadata.parse(parts.getFirst().pandasMetadata());
        List<TypeInference> inferences = new ArrayList<>();
        try (ColumnarParts pass = new ColumnarParts(parts)) {
            for (ColumnType type : types) {
                inferences.add(new TypeInference(options.missing()));
                ColumnInfo field = pandas.opaque().contains(type.name())
                        ? new ColumnInfo(type.name(), CellKind.TEXT, 1)
                        : describe(pass, fields.size(), inferences.getLast());
                fields.add(
                        pandas.index().contains(type.name()) || type.name().equals("__index_level_0__")
                                ? field.asRowNames()
                                : field);
            }
        }
        parsers = TypeInference.parsers(inferences, options, true);
    }

    /** The schema tells neither how long a list is, nor what a string spells, so the first values have to. */
    private ColumnInfo describe(ColumnarParts pass, int column, TypeInference inference) throws IOException {
        ColumnType type = types.get(column);
        boolean numbers = type.value() == ColumnType.Value.NUMBER;
        if (type.value() != ColumnType.Value.STRING && !(numbers && type.list())) {
            return new ColumnInfo(
                    type.name(),
                    numbers
                            ? CellKind.NUMBER
                            : type.value() == ColumnType.Value.DATE && !type.list() ? CellKind.DATE : CellKind.TEXT,
                    1);
        }
        long[] stored = {0};
        pass.scan(column, size, SAMPLED_VALUES, (_, cell) -> {
            if (numbers) {
                inference.addVector(cell.length());
                stored[0] += cell instanceof SparkVectors.VectorReader ? cell.stored() : Integer.MAX_VALUE;
            } else {
                inference.add(cell.text(), true);
            }
            return inference.filled() < SAMPLED_VALUES;
        });
        ColumnInfo field = inference.field(type.name());
        sparse.set(
                column,
                numbers
                        && stored[0] < Integer.MAX_VALUE
                        && MatrixBuilder.staysSparse(stored[0], inference.filled(), field.width()));
        return field;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public List<ColumnInfo> fields() {
        return fields;
    }

    @Override
    public boolean named() {
        return true;
    }

    @Override
    public boolean isSparse(int column) {
        return sparse.get(column);
    }

    @Override
    public String place(int row) {
        int part = 0;
        int rest = row;
        while (rest >= parts.get(part).size()) {
            rest -= parts.get(part++).size();
        }
        return parts.get(part).name() + ", row " + rest;
    }

    @Override
    public Vectors numbers(int[] columns, int rows) {
        List<Precision> precisions = IntStream.of(columns)
                .mapToObj(column -> types.get(column).precision())
                .distinct()
                .toList();
        Precision wide = precisions.contains(Precision.DOUBLE) ? Precision.DOUBLE : Precision.FLOAT;
        return LibraryCall.on(name(), () -> {
            try (ColumnarParts pass = new ColumnarParts(parts)) {
                if (columns.length == 1 && sparse.get(columns[0])) {
                    return sparseRows(pass, columns[0], rows);
                }
                Vectors narrow = denseRows(pass, columns, rows, precisions.size() == 1 ? precisions.getFirst() : wide);
                return narrow != null ? narrow : Objects.requireNonNull(denseRows(pass, columns, rows, wide));
            }
        });
    }

    private Vectors sparseRows(ColumnarParts pass, int column, int rows) throws IOException {
        SparseBuilder builder = Vectors.sparseBuilder(Precision.DOUBLE);
        int width = fields.get(column).width();
        pass.scan(column, rows, SAMPLED_VALUES, (_, cell) -> {
            ((SparkVectors.VectorReader) cell).addTo(builder, width);
            return true;
        });
        return builder.build(width);
    }

    /** Returns null if a value is missing and the precision has no NaN. */
    private @Nullable Vectors denseRows(ColumnarParts pass, int[] columns, int rows, Precision precision)
            throws IOException {
        MatrixBuilder matrix = new MatrixBuilder(
                rows,
                IntStream.of(columns).map(column -> fields.get(column).width()).sum(),
                precision);
        boolean bytes = precision == Precision.INT8 || precision == Precision.UINT8;
        boolean[] fits = {true};
        for (int i = 0, dimension = 0;
                i < columns.length && fits[0];
                dimension += fields.get(columns[i++]).width()) {
            ColumnType.Value value = types.get(columns[i]).value();
            CellParser parser =
                    value == ColumnType.Value.STRING || value == ColumnType.Value.OPAQUE ? parsers[columns[i]] : null;
            double[] numbers = new double[fields.get(columns[i]).width()];
            int first = dimension;
            pass.scan(columns[i], rows, batchRows(columns[i]), (row, cell) -> {
                if (parser == null) {
                    cell.numbers(numbers);
                } else {
                    parser.parse(cell.text(), numbers, 0);
                }
                matrix.set(row, first, numbers);
                fits[0] = !bytes || Arrays.stream(numbers).noneMatch(Double::isNaN);
                return fits[0];
            });
        }
        return fits[0] ? matrix.vectors() : null;
    }

    @Override
    public synchronized IntFunction<String> texts(int column) {
        return texts.computeIfAbsent(
                column,
                _ -> LibraryCall.on(name(), () -> {
                    TextPages.Part part = new TextPages.Part(0, size);
                    try (ColumnarParts pass = new ColumnarParts(parts)) {
                        pass.scan(column, size, batchRows(column), (_, cell) -> {
                            part.add(cell.text(), true);
                            return true;
                        });
                    }
                    return new TextPages(List.of(part));
                }));
    }

    private int batchRows(int column) {
        return Math.max(MIN_BATCH_ROWS, BATCH_VALUES / fields.get(column).width());
    }
}
