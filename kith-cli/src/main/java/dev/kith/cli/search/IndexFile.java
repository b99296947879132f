package dev.kith.cli.search;

import dev.kith.Index;
import dev.kith.KithFile;
import dev.kith.Precision;
import dev.kith.Spelled;
import dev.kith.Store;
import dev.kith.internal.store.StoredTexts;
import dev.kith.io.Column;
import dev.kith.io.Features;
import dev.kith.io.Layout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A store as a table. The ids and cells are the store's keys and attributes. The names, order and kinds of the columns
 * are in the file's {@code table/} sections, which a file from the library lacks.
 */
record IndexFile(KithFile file, Index index, Store store) {
    private static final String LAYOUT = "table/layout";
    private static final String FEATURES = "table/features";
    private static final String COLUMNS = "table/columns";
    private static final String KINDS = "table/kinds";
    private static final String ID_NAME = "table/id-name";
    private static final String NUMBER = "number";
    private static final String TEXT = "text";

    /** The index of any file that has one. */
    static IndexFile of(KithFile file) throws IOException {
        return new IndexFile(file, file.index(), Store.of(file.index()));
    }

    /** The index of a file that must not be a model. */
    static IndexFile of(KithFile file, Path path) throws IOException {
        if (!file.kind().equals(KithFile.INDEX)) {
            throw new IllegalArgumentException(
                    path + " holds a " + file.kind() + ", not an index; kith index makes one");
        }
        return of(file);
    }

    /** Puts an index in a new file, with the ids and cells of the table that it was built from. */
    static void create(KithFile file, Index index, SearchTable table) {
        Features features = table.features();
        file.put(index).put(LAYOUT, features.layout().encode());
        if (features.numeric().size() + features.categorical().size() == index.dimensions()) {
            file.put(FEATURES, StoredTexts.encode(table.names()));
        }
        Column id = features.id().orElse(null);
        if (id != null) {
            file.put(ID_NAME, id.name());
        }
        List<Column> kept = attributeColumns(features);
        IntFunction<Map<String, ?>> attributes = new IndexFile(file, index, Store.of(index)).register(kept);
        if (id != null || !kept.isEmpty()) {
            var _ = Store.of(index, row -> id == null ? null : id.text((int) row), row -> attributes.apply((int) row));
        }
    }

    /** The columns whose cells a point does not tell. */
    static List<Column> attributeColumns(Features features) {
        return Stream.concat(features.others().stream(), features.categorical().stream())
                .toList();
    }

    /** Notes the columns of rows that are to be added, and returns each row's attributes. */
    IntFunction<Map<String, ?>> register(List<Column> columns) {
        List<String> listed = texts(COLUMNS);
        boolean areListed = columns.stream().allMatch(column -> find(listed, column.name()) != null);
        List<String> names = new ArrayList<>(areListed ? listed : columns());
        long[] ids = columns.isEmpty() ? new long[0] : index.ids();
        List<String> kinds = new ArrayList<>(names.stream().map(this::kind).toList());
        Map<String, IntFunction<Object>> cells = new LinkedHashMap<>();
        for (Column column : columns) {
            String name = find(names, column.name());
            Object example = name == null ? null : example(name, ids);
            if (name == null || cells.containsKey(name)) {
                name = unused(column.name(), cells.keySet());
                if (!names.contains(name)) {
                    names.add(name);
                    kinds.add(TypedColumn.isNumeric(column) ? NUMBER : TEXT);
                }
            }
            TypedColumn typed = new TypedColumn(column);
            cells.put(name, row -> typed.cellLike(row, example));
        }
        if (!names.isEmpty()) {
            file.put(COLUMNS, StoredTexts.encode(names)).put(KINDS, StoredTexts.encode(kinds));
        }
        return row -> {
            Map<String, Object> attributes = new LinkedHashMap<>();
            cells.forEach((name, cell) -> attributes.put(name, cell.apply(row)));
            return attributes;
        };
    }

    /** What a file of queries or of new rows must hold. */
    Layout layout() {
        return file.has(LAYOUT) ? Layout.decode(file.text(LAYOUT)) : Layout.unnamed(index.dimensions());
    }

    /** The name of each coordinate, or none if they have no names. */
    List<String> features() {
        return texts(FEATURES);
    }

    /** The ids that the user knows the rows by. */
    RowCells ids() {
        return store.hasKeys() ? RowCells.ofKeys(store::key) : RowCells.IDS;
    }

    /** The names of the attributes. It reads every row, since the library may have added any. */
    List<String> columns() {
        Set<String> names = new LinkedHashSet<>(texts(COLUMNS));
        names.addAll(store.attributeNames());
        return List.copyOf(names);
    }

    /** The column of a name, whatever its letter case. An unknown name is refused. */
    RowCells column(String name) {
        String listed = find(texts(COLUMNS), name);
        String feature = find(features(), name);
        if (listed == null && feature != null) {
            return feature(features().indexOf(feature));
        }
        String attribute = listed == null ? find(columns(), name) : listed;
        if (attribute != null) {
            return new RowCells(
                    id -> store.attribute(id, attribute).text(),
                    id -> store.attribute(id, attribute).value(),
                    kind(attribute).equals(NUMBER) ? RowCells.Kind.NUMBER : RowCells.Kind.TEXT);
        }
        String idName = file.has(ID_NAME) ? file.text(ID_NAME) : "id";
        if (find(List.of("id", idName), name) != null) {
            return ids();
        }
        List<String> known =
                Stream.concat(Stream.of(idName), columns().stream()).toList();
        throw new IllegalArgumentException(
                "the index has no column '" + name + "'; beside its features it has " + String.join(", ", known));
    }

    private RowCells feature(int dimension) {
        boolean isFloat = index.precision().widened() == Precision.FLOAT;
        LongFunction<@Nullable Object> values = id -> {
            double value = index.vector(id)[dimension];
            return Double.isNaN(value) ? null : isFloat ? (Object) (float) value : (Object) value;
        };
        return new RowCells(id -> Objects.toString(values.apply(id), ""), values, RowCells.Kind.NUMBER);
    }

    private String kind(String name) {
        int listed = texts(COLUMNS).indexOf(name);
        return listed >= 0 ? texts(KINDS).get(listed) : example(name, index.ids()) instanceof Number ? NUMBER : TEXT;
    }

    /** The first value that a row has for an attribute, passing over stray text among numbers. */
    private @Nullable Object example(String name, long[] ids) {
        int listed = texts(COLUMNS).indexOf(name);
        boolean isNumeric = listed >= 0 && texts(KINDS).get(listed).equals(NUMBER);
        return Arrays.stream(ids)
                .mapToObj(id -> store.attribute(id, name))
                .filter(cell -> isNumeric ? cell.value() instanceof Number : cell.value() != null)
                .findFirst()
                .map(Spelled::value)
                .orElse(null);
    }

    private List<String> texts(String section) {
        return file.has(section) ? new StoredTexts(file.segment(section)) : List.of();
    }

    /** A name or else one that differs only in letter case, or null. */
    private static @Nullable String find(List<String> names, String name) {
        return names.contains(name.strip())
                ? name.strip()
                : names.stream()
                        .filter(name.strip()::equalsIgnoreCase)
                        .findFirst()
                        .orElse(null);
    }

    /** A header that a table repeats is numbered, as pandas does. */
    private static String unused(String name, Set<String> taken) {
        return IntStream.iterate(0, n -> n + 1)
                .mapToObj(n -> n == 0 ? name : name + "." + n)
                .filter(candidate -> !taken.contains(candidate))
                .findFirst()
                .orElseThrow();
    }
}
