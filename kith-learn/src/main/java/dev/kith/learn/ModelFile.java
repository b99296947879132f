package dev.kith.learn;

import dev.kith.Index;
import dev.kith.KithFile;
import dev.kith.store.Sections;
import java.io.IOException;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** Lays a model out in the sections of a file: numbers and text alone, and never the name of a class. */
final class ModelFile {
    private static final String PREFIX = "model";

    private ModelFile() {}

    static KithFile write(Model<?> model) {
        Choice choice = model.choice();
        if (choice.weighting().isCustom() || model.metric().isCustom()) {
            throw new UnsupportedOperationException("a model with your own weights or distance cannot be saved");
        }
        Reference reference = model.state().reference();
        Sections sections = new Sections().under(PREFIX);
        sections.put("k", new int[] {choice.k()})
                .put("weights", choice.weighting().toString())
                .put("radius", model.radius().stream().toArray())
                .put("rows", reference.rows());
        if (reference.weights() != null) {
            sections.put("row-weights", reference.weights());
        }
        PreprocessingFile.write(model.preprocessing(), sections.under("preprocessing"));
        writeTargets(model.targets(), sections.under("targets"));
        KithFile file = KithFile.create(Model.KIND).put(reference.index());
        sections.all().forEach(file::put);
        return file;
    }

    /** Reads a model that closes the file when it is closed itself. */
    static Model<?> read(KithFile file, String name, int threads) throws IOException {
        if (!file.kind().equals(Model.KIND)) {
            throw new IOException(name + " is a Kith file of the kind " + file.kind() + ", not a model");
        }
        Sections all = new Sections();
        file.names().forEach(section -> all.put(section, file.segment(section)));
        Index index = file.index();
        index.setThreads(threads);
        try {
            return read(all.under(PREFIX), index, file, threads);
        } catch (IllegalArgumentException | IllegalStateException | IndexOutOfBoundsException e) {
            throw new IOException(name + " holds no model that this version of Kith can read: " + e.getMessage(), e);
        }
    }

    /** Stores a list of texts as their lengths in UTF-16 units, and all of them run together. */
    static void putTexts(Sections sections, String name, List<String> texts) {
        sections.put(name + "/lengths", texts.stream().mapToInt(String::length).toArray())
                .put(name + "/text", String.join("", texts));
    }

    static List<String> texts(Sections sections, String name) {
        String joined = sections.text(name + "/text");
        int[] lengths = sections.ints(name + "/lengths");
        String[] texts = new String[lengths.length];
        for (int i = 0, start = 0; i < texts.length; start += lengths[i++]) {
            texts[i] = joined.substring(start, start + lengths[i]);
        }
        return List.of(texts);
    }

    private static Model<?> read(Sections sections, Index index, KithFile file, int threads) {
        Preprocessing preprocessing =
                PreprocessingFile.read(sections.under("preprocessing"), index.precision(), threads);
        int[] rows = sections.ints("rows");
        double[] weights = sections.has("row-weights") ? sections.doubles("row-weights") : null;
        double[] radius = sections.doubles("radius");
        Targets targets = readTargets(sections.under("targets"));
        if (rows.length != index.size()
                || preprocessing.names().size() != index.dimensions()
                || (weights != null && weights.length != rows.length)
                || IntStream.of(rows).anyMatch(targets::isMissing)) {
            throw new IllegalArgumentException("its parts do not fit together");
        }
        Model.State state = new Model.State(
                new Reference(preprocessing, index, rows, weights),
                new Choice(sections.ints("k")[0], preprocessing.scaling(), Weighting.parse(sections.text("weights"))),
                radius.length == 0 ? OptionalDouble.empty() : OptionalDouble.of(radius[0]),
                null,
                file);
        return Model.of(state, targets);
    }

    private static void writeTargets(Targets targets, Sections sections) {
        switch (targets) {
            case Labels<?> labels -> {
                List<String> names =
                        labels.classes().stream().map(String::valueOf).toList();
                if (names.stream().distinct().count() < names.size()) {
                    throw new UnsupportedOperationException("labels are saved as text, and two classes read the same");
                }
                putTexts(sections.put("codes", labels.codes()), "classes", names);
            }
            case Values values -> {
                putTexts(sections, "names", values.names());
                IntStream.range(0, values.width()).forEach(i -> sections.put("values/" + i, values.column(i)));
            }
        }
    }

    private static Targets readTargets(Sections sections) {
        if (sections.has("codes")) {
            return Labels.of(texts(sections, "classes"), sections.ints("codes"));
        }
        List<String> names = texts(sections, "names");
        return Values.of(
                names,
                IntStream.range(0, names.size())
                        .mapToObj(i -> sections.doubles("values/" + i))
                        .toList());
    }
}
