package dev.kith.cli.catalog;

import dev.kith.Index;
import dev.kith.KithFile;
import dev.kith.Precision;
import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.store.StoredTexts;
import dev.kith.io.Layout;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The catalog in an index file, which {@code docs/file-format.md} specifies. A file that the library saved has none, and
 * one that the library changed may have rows that it lacks. Such rows go by their numbers, and have empty cells.
 */
public final class SavedCatalog implements Catalog {
    /** The section that holds the encoded {@link Layout}, in model files too. */
    public static final String LAYOUT = "table/layout";

    static final String FEATURES = "table/features";
    static final String COLUMNS = "table/columns";
    static final String KINDS = "table/kinds";
    static final String ROWS = "table/rows";
    static final String ID_NAME = "table/id-name";
    static final String IDS = "table/ids";
    static final String CELLS = "table/cells/";
    static final String NUMBER = "number";
    static final String TEXT = "text";

    private final KithFile file;
    private final Index index;
    private final MemorySegment rows;

    /** The catalog of a file, beside the index that it holds. */
    public SavedCatalog(KithFile file, Index index) {
        this.file = file;
        this.index = index;
        this.rows = file.has(ROWS) ? file.segment(ROWS) : MemorySegment.NULL;
    }

    @Override
    public Layout layout() {
        return file.has(LAYOUT) ? Layout.decode(file.text(LAYOUT)) : Layout.unnamed(index.dimensions());
    }

    /** Whether the rows have text ids. */
    public boolean hasTextIds() {
        return file.has(IDS);
    }

    @Override
    public RowCells ids() {
        if (!hasTextIds()) {
            return RowCells.IDS;
        }
        StoredTexts ids = new StoredTexts(file.segment(IDS));
        return id -> {
            int position = position(id);
            return position < 0 ? Long.toString(id) : ids.get(position);
        };
    }

    /** The names of the travelling columns. */
    public List<String> columns() {
        return texts(COLUMNS);
    }

    @Override
    public RowCells column(String name) {
        int column = find(columns(), name);
        if (column >= 0) {
            return column(column);
        }
        int dimension = find(texts(FEATURES), name);
        if (dimension >= 0) {
            return feature(dimension);
        }
        String idName = file.has(ID_NAME) ? file.text(ID_NAME) : "id";
        if (find(List.of("id", idName), name) >= 0) {
            return ids();
        }
        List<String> known =
                Stream.concat(Stream.of(idName), columns().stream()).toList();
        throw new IllegalArgumentException(
                "the index has no column '" + name + "'; beside its features it has " + String.join(", ", known));
    }

    RowCells column(int column) {
        StoredTexts cells = new StoredTexts(file.segment(CELLS + column));
        boolean numeric = texts(KINDS).get(column).equals(NUMBER);
        return new RowCells() {
            @Override
            public String text(long id) {
                int position = position(id);
                return position < 0 ? "" : cells.get(position);
            }

            @Override
            public boolean isNumeric() {
                return numeric;
            }
        };
    }

    private RowCells feature(int dimension) {
        return new RowCells() {
            @Override
            public String text(long id) {
                double value = index.vector(id)[dimension];
                return index.precision() == Precision.FLOAT ? Float.toString((float) value) : Double.toString(value);
            }

            @Override
            public boolean isNumeric() {
                return true;
            }
        };
    }

    private List<String> texts(String section) {
        return file.has(section) ? new StoredTexts(file.segment(section)) : List.of();
    }

    /** Where a row's cells are, or -1. Until a row is removed, that is its id. */
    private int position(long id) {
        int low = 0;
        int high = (int) (rows.byteSize() / Long.BYTES) - 1;
        for (int at = (int) Math.min(Math.max(id, 0), high); low <= high; at = (low + high) >>> 1) {
            long found = rows.getAtIndex(Layouts.LONG, at);
            if (found == id) {
                return at;
            } else if (found < id) {
                low = at + 1;
            } else {
                high = at - 1;
            }
        }
        return -1;
    }

    /** The place of a name, or else of one that differs only in letter case, or -1. */
    static int find(List<String> names, String name) {
        int exact = names.indexOf(name.strip());
        return exact >= 0
                ? exact
                : IntStream.range(0, names.size())
                        .filter(i -> names.get(i).equalsIgnoreCase(name.strip()))
                        .findFirst()
                        .orElse(-1);
    }
}
