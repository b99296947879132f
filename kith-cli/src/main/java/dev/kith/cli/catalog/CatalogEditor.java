package dev.kith.cli.catalog;

import dev.kith.Index;
import dev.kith.KithFile;
import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.store.StoredTexts;
import dev.kith.io.Column;
import dev.kith.io.Features;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Writes the catalog of an index file for the rows that its index now holds, so removed rows give back their room. */
public final class CatalogEditor {
    private final KithFile file;
    private final SavedCatalog old;
    private final long[] ids;

    /** For each id, its row in the file that is being added, or -1. */
    private final int[] sources;

    private CatalogEditor(KithFile file, Index index, long[] added) {
        this.file = file;
        this.old = new SavedCatalog(file, index);
        this.ids = index.ids();
        this.sources = new int[ids.length];
        Arrays.fill(sources, -1);
        for (int row = 0; row < added.length; row++) {
            boolean inPlace = added[row] == ids[row];
            sources[inPlace ? row : Arrays.binarySearch(ids, added[row])] = row;
        }
    }

    /** Records the table that an index was built from. */
    public static void create(KithFile file, Index index, Features features) {
        file.put(SavedCatalog.LAYOUT, features.layout().encode());
        if (features.numeric().size() == index.dimensions()) {
            file.put(SavedCatalog.FEATURES, StoredTexts.encode(features.names()));
        }
        features.id().ifPresent(id -> file.put(SavedCatalog.ID_NAME, id.name()));
        IntFunction<String> textIds = features.id().isPresent() ? features.id().get()::text : null;
        add(file, index, index.ids(), textIds, features.others());
    }

    /** Records rows that were put in the index, given the id, the text id and the other cells of each. */
    public static void add(
            KithFile file, Index index, long[] added, @Nullable IntFunction<String> textIds, List<Column> columns) {
        new CatalogEditor(file, index, added).write(textIds, columns);
    }

    /** Forgets the rows that were removed from the index. */
    public static void prune(KithFile file, Index index) {
        add(file, index, new long[0], null, List.of());
    }

    private void write(@Nullable IntFunction<String> textIds, List<Column> given) {
        List<String> names = new ArrayList<>(old.columns());
        List<Column> unmatched = new ArrayList<>(given);
        List<String> kinds = new ArrayList<>();
        for (int column = 0; column < names.size(); column++) {
            int match = SavedCatalog.find(unmatched.stream().map(Column::name).toList(), names.get(column));
            RowCells cells = old.column(column);
            put(SavedCatalog.CELLS + column, cells, match < 0 ? _ -> "" : unmatched.remove(match)::text);
            kinds.add(cells.isNumeric() ? SavedCatalog.NUMBER : SavedCatalog.TEXT);
        }
        for (Column column : unmatched) {
            put(SavedCatalog.CELLS + names.size(), _ -> "", column::text);
            names.add(column.name());
            kinds.add(RowCells.of(column).isNumeric() ? SavedCatalog.NUMBER : SavedCatalog.TEXT);
        }
        if (textIds != null || old.hasTextIds()) {
            put(SavedCatalog.IDS, old.ids(), textIds == null ? _ -> "" : textIds);
        }
        if (!names.isEmpty() || file.has(SavedCatalog.IDS)) {
            MemorySegment rows = Arena.ofAuto().allocateFrom(Layouts.LONG, ids);
            file.put(SavedCatalog.ROWS, rows);
            file.put(SavedCatalog.COLUMNS, StoredTexts.encode(names))
                    .put(SavedCatalog.KINDS, StoredTexts.encode(kinds));
        }
    }

    private void put(String section, RowCells kept, IntFunction<String> added) {
        file.put(
                section,
                StoredTexts.encode(ids.length, i -> sources[i] < 0 ? kept.text(ids[i]) : added.apply(sources[i])));
    }
}
