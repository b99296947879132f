package dev.kith.cli.learn;

import dev.kith.KithFile;
import dev.kith.internal.store.StoredTexts;
import dev.kith.io.Column;
import dev.kith.io.Layout;
import dev.kith.io.RowWriter;
import dev.kith.learn.Model;
import dev.kith.learn.Preprocessing;
import dev.kith.learn.table.TableDataset;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A model, with what the command line knows beside it: where its columns are, and its training rows' ids. */
record SavedModel(Model<?> model, Layout layout, @Nullable IntFunction<String> ids) {
    private static final String LAYOUT = "table/layout";
    private static final String IDS = "table/ids";

    static SavedModel of(Model<?> model, TableDataset examples) {
        Column id = examples.features().id().orElse(null);
        return new SavedModel(model, examples.features().layout(), id == null ? null : id::text);
    }

    /** Reads a file from {@code kith train}, or from the library. */
    static SavedModel read(KithFile file, Path path, int threads) throws IOException {
        if (!file.kind().equals(Model.KIND)) {
            throw new IOException(path + " is a Kith " + file.kind() + ", not a model; kith train makes one");
        }
        Model<?> model = Model.of(file, threads);
        Layout layout = file.has(LAYOUT) ? Layout.decode(file.text(LAYOUT)) : layout(model.preprocessing());
        return new SavedModel(model, layout, file.has(IDS) ? new StoredTexts(file.segment(IDS))::get : null);
    }

    void save(Path path) throws IOException {
        KithFile file = model.toFile().put(LAYOUT, layout.encode());
        (ids == null ? file : file.put(IDS, StoredTexts.encode(model.targets().size(), ids))).save(path);
    }

    void writeId(int row, RowWriter writer) {
        var _ = ids == null ? writer.number(row) : writer.text(ids.apply(row));
    }

    /** The library names a column by its position if it was given no name. */
    private static Layout layout(Preprocessing preprocessing) {
        List<String> names = preprocessing.numberNames();
        boolean unnamed =
                IntStream.range(0, names.size()).allMatch(i -> names.get(i).equals(Integer.toString(i)));
        return unnamed && preprocessing.textNames().isEmpty()
                ? Layout.unnamed(names.size())
                : Layout.named(names, preprocessing.textNames());
    }
}
