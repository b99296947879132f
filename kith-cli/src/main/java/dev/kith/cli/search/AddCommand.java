package dev.kith.cli.search;

import dev.kith.BadValueException;
import dev.kith.Index;
import dev.kith.KithFile;
import dev.kith.cli.catalog.CatalogEditor;
import dev.kith.cli.catalog.Lookup;
import dev.kith.cli.catalog.SavedCatalog;
import dev.kith.cli.frame.Action;
import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.Numbers;
import dev.kith.cli.frame.UsageException;
import dev.kith.cli.options.InputOptions;
import dev.kith.io.Column;
import dev.kith.io.Features;
import dev.kith.io.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kith add}. */
@Command(
        name = "add",
        description = {
            "Add rows to an index file: all of them or, if one is bad, none.",
            "Rows without ids continue the numbering."
        },
        footer = {"  kith add cities.kith more-cities.csv", "  kith add products.kith changed.csv --replace"})
public final class AddCommand implements Action {
    @Parameters(index = "0", paramLabel = "INDEX.kith", description = "The index file to change.")
    private Path path;

    @Parameters(index = "1", paramLabel = "DATA", description = "The new rows, or - for standard input.")
    private Path data;

    @Option(names = "--replace", description = "Replace a row whose id exists, rather than refuse it.")
    private boolean replace;

    @Option(names = "--id", paramLabel = "NAME", description = "The column of ids, if it is not named as before.")
    private @Nullable String idName;

    @Mixin
    private InputOptions input;

    private String summary = "";

    /** The index's id for each new row, and its text id unless rows go by their numbers. */
    private record Identities(long[] ids, @Nullable IntFunction<String> texts) {}

    @Override
    public void run(Console console) throws IOException {
        UsageException.require(!Indexes.isKithFile(data), data + " is not data; name the index first, then the rows");
        Table table = input.read(data, console);
        KithFile.update(path, file -> add(table, file, console));
        console.note(summary);
    }

    private void add(Table table, KithFile file, Console console) throws IOException {
        Index index = Indexes.of(file, path);
        SavedCatalog catalog = new SavedCatalog(file, index);
        Features features = table.matching(catalog.layout());
        Column idColumn = idName == null ? features.id().orElse(null) : table.column(idName);
        int count = features.vectors().size();
        Identities rows = idColumn == null ? numbered(count, catalog, index) : named(idColumn, catalog, index);
        List<Column> others = new ArrayList<>(features.others());
        others.remove(idColumn);
        int before = index.size();
        index.setProgress(console.progress());
        try {
            index.put(features.vectors(), rows.ids);
        } catch (BadValueException e) {
            throw features.refuse(e);
        }
        CatalogEditor.add(file, index, rows.ids, rows.texts, others);

        int added = index.size() - before;
        summary = "Added " + Numbers.count(added, "row");
        if (idColumn == null && count > 0) {
            summary += ", numbered from " + (rows.texts == null ? Long.toString(rows.ids[0]) : rows.texts.apply(0));
        }
        summary += (added < count ? ", and replaced " + Numbers.grouped(count - added) : "") + "; " + path + " now has "
                + Numbers.grouped(index.size());
    }

    private static Identities numbered(int count, SavedCatalog catalog, Index index) {
        long first = Lookup.nextNumber(catalog, index);
        long[] ids = LongStream.range(index.nextId(), index.nextId() + count).toArray();
        return new Identities(ids, catalog.hasTextIds() ? row -> Long.toString(first + row) : null);
    }

    private Identities named(Column column, SavedCatalog catalog, Index index) {
        List<String> texts = IntStream.range(0, column.requireUnique().size())
                .mapToObj(column::text)
                .toList();
        Map<String, Long> existing = Lookup.find(texts, catalog, index);
        // Numbers given to an index of numbered rows become its own ids, which is how the library will know them.
        boolean plain = !catalog.hasTextIds()
                && texts.stream().allMatch(text -> Lookup.number(text).isPresent());
        long[] ids = new long[texts.size()];
        long next = index.nextId();
        for (int row = 0; row < ids.length; row++) {
            Long old = existing.get(texts.get(row));
            if (old != null && !replace) {
                throw column.refuse(row, path + " already has the id '" + texts.get(row) + "'; --replace replaces it");
            }
            ids[row] = old != null ? old : plain ? Long.parseLong(texts.get(row)) : next++;
        }
        return new Identities(ids, plain ? null : texts::get);
    }
}
