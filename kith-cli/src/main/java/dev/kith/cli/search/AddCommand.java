package dev.kith.cli.search;

import dev.kith.BadValueException;
import dev.kith.Index;
import dev.kith.KithFile;
import dev.kith.Precision;
import dev.kith.Spelled;
import dev.kith.Store;
import dev.kith.Vectors;
import dev.kith.cli.frame.Action;
import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.Numbers;
import dev.kith.cli.frame.UsageException;
import dev.kith.cli.options.InputOptions;
import dev.kith.io.Column;
import dev.kith.io.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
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

    @Override
    public void run(Console console) throws IOException {
        UsageException.require(!Indexes.isKithFile(data), data + " is not data; name the index first, then the rows");
        Table table = input.read(data, console);
        KithFile.update(path, file -> add(table, file, console));
        console.note(summary);
    }

    private void add(Table table, KithFile file, Console console) throws IOException {
        IndexFile saved = IndexFile.of(file, path);
        Store store = saved.store();
        SearchTable rows = new SearchTable(table.matching(saved.layout()), store.metric());
        Column idColumn = idName == null ? rows.features().id().orElse(null) : table.column(idName);
        List<Column> columns = new ArrayList<>(IndexFile.attributeColumns(rows.features()));
        columns.remove(idColumn);
        IntFunction<Map<String, ?>> attributes = saved.register(columns);
        int before = store.size();
        saved.index().setProgress(console.progress());
        try {
            Vectors given = rows.points();
            Vectors points = inPrecisionOf(saved.index(), given);
            Precision earlier = saved.index().precision();
            List<String> keys = idColumn == null ? numbered(points.size(), saved) : named(idColumn, store);
            // Numbers given to an index of numbered rows become its own ids, which is how the library will know them.
            if (!store.hasKeys() && keys.stream().allMatch(key -> number(key).isPresent())) {
                long[] ids = keys.stream().mapToLong(Long::parseLong).toArray();
                store.change(batch -> batch.putAll(points, ids, attributes));
            } else {
                store.change(batch -> batch.putAll(points, keys::get, attributes));
            }
            Precision kept = saved.index().precision();
            if (isRounded(given, points.precision() == kept ? points : given.to(kept))) {
                console.note("Rounding the new rows to " + kept.name().toLowerCase(Locale.ROOT)
                        + (kept == earlier
                                ? ", which is the precision of the index."
                                : ", to which the whole index widens."));
            }
            int added = store.size() - before;
            summary = "Added " + Numbers.count(added, "row")
                    + (idColumn == null && added > 0 ? ", numbered from " + keys.getFirst() : "")
                    + (added < keys.size() ? ", and replaced " + Numbers.grouped(keys.size() - added) : "")
                    + "; " + path + " now has " + Numbers.grouped(store.size());
        } catch (BadValueException e) {
            throw rows.refuse(e);
        }
    }

    /**
     * Text is read as doubles, which would widen the whole index for a 0.1. So they are rounded as its own rows were,
     * but never to whole numbers.
     */
    private static Vectors inPrecisionOf(Index index, Vectors points) {
        if (points.precision() != Precision.DOUBLE || index.dimensions() == 0) {
            return points;
        }
        Precision own = index.precision();
        return points.to(own == Precision.FLOAT16 || own == Precision.BFLOAT16 ? own : own.widened());
    }

    private static boolean isRounded(Vectors given, Vectors stored) {
        return given.precision() != stored.precision()
                && IntStream.range(0, given.size())
                        .anyMatch(row -> !Arrays.equals(given.nonZeroValues(row), stored.nonZeroValues(row)));
    }

    /** The numbers that follow every id that is or was in use. */
    private static List<String> numbered(int count, IndexFile saved) {
        long first = saved.index().nextId();
        for (String key : saved.store().hasKeys() ? saved.store().keys() : List.<String>of()) {
            first = Math.max(first, number(key).orElse(-1) + 1);
        }
        return LongStream.range(first, first + count).mapToObj(Long::toString).toList();
    }

    private List<String> named(Column column, Store store) {
        List<String> keys = IntStream.range(0, column.requireUnique().size())
                .mapToObj(column::text)
                .toList();
        for (int row = 0; row < keys.size() && !replace; row++) {
            if (store.contains(keys.get(row))) {
                throw column.refuse(row, path + " already has the id '" + keys.get(row) + "'; --replace replaces it");
            }
        }
        return keys;
    }

    /** The number that prints as this text, if there is one: {@code 007} is not 7. */
    private static OptionalLong number(String text) {
        return Spelled.ofNumber(text).value() instanceof Long number
                        && number.toString().equals(text)
                ? OptionalLong.of(number)
                : OptionalLong.empty();
    }
}
