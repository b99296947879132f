package dev.kith.learn.internal.file;

import dev.kith.Index;
import dev.kith.KithFile;
import dev.kith.internal.store.Sections;
import dev.kith.internal.store.StoredTexts;
import dev.kith.learn.Choice;
import dev.kith.learn.Labels;
import dev.kith.learn.Model;
import dev.kith.learn.Targets;
import dev.kith.learn.Values;
import dev.kith.learn.Weighting;
import dev.kith.learn.internal.prepare.Pipeline;
import dev.kith.learn.internal.train.FittedModel;
import dev.kith.learn.internal.train.TrainingIndex;
import java.io.IOException;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** Lays a model out in the sections of a file: numbers and text alone, and never the name of a class. */
public record ModelFile(FittedModel trained, Targets targets) {
    private static final String PREFIX = "model";

    public KithFile write() {
        Choice choice = trained.choice();
        TrainingIndex reference = trained.reference();
        if (choice.weighting().isCustom() || reference.index().metric().isCustom()) {
            throw new UnsupportedOperationException("a model with your own weights or distance cannot be saved");
        }
        Sections sections = new Sections().under(PREFIX);
        sections.put("k", new int[] {choice.k()})
                .put("weights", choice.weighting().toString())
                .put("radius", trained.radius().stream().toArray())
                .put("rows", reference.rows());
        if (reference.weights() != null) {
            sections.put("row-weights", reference.weights());
        }
        PipelineFile.write(reference.pipeline(), sections.under("preprocessing"));
        writeTargets(targets, sections.under("targets"));
        KithFile file = KithFile.create(Model.KIND).put(reference.index());
        sections.all().forEach(file::put);
        return file;
    }

    /** Reads a model that closes the file when it is closed itself. */
    public static ModelFile read(KithFile file, String name, int threads) throws IOException {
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

    private static ModelFile read(Sections sections, Index index, KithFile file, int threads) {
        Pipeline pipeline = PipelineFile.read(sections.under("preprocessing"), index.precision(), threads);
        int[] rows = sections.ints("rows");
        double[] weights = sections.has("row-weights") ? sections.doubles("row-weights") : null;
        double[] radius = sections.doubles("radius");
        Targets targets = readTargets(sections.under("targets"));
        if (rows.length != index.size()
                || pipeline.names().size() != index.dimensions()
                || (weights != null && weights.length != rows.length)
                || IntStream.of(rows).anyMatch(targets::isMissing)) {
            throw new IllegalArgumentException("its parts do not fit together");
        }
        FittedModel trained = new FittedModel(
                new TrainingIndex(pipeline, index, rows, weights),
                new Choice(sections.ints("k")[0], pipeline.scaling(), Weighting.parse(sections.text("weights"))),
                radius.length == 0 ? OptionalDouble.empty() : OptionalDouble.of(radius[0]),
                null,
                file);
        return new ModelFile(trained, targets);
    }

    private static void writeTargets(Targets targets, Sections sections) {
        switch (targets) {
            case Labels<?> labels -> {
                List<String> names =
                        labels.classes().stream().map(String::valueOf).toList();
                if (names.stream().distinct().count() < names.size()) {
                    throw new UnsupportedOperationException("labels are saved as text, and two classes read the same");
                }
                StoredTexts.put(sections.put("codes", labels.codes()), "classes", names);
            }
            case Values values -> {
                StoredTexts.put(sections, "names", values.names());
                IntStream.range(0, values.width()).forEach(i -> sections.put("values/" + i, values.column(i)));
            }
        }
    }

    private static Targets readTargets(Sections sections) {
        if (sections.has("codes")) {
            return Labels.of(StoredTexts.get(sections, "classes"), sections.ints("codes"));
        }
        List<String> names = StoredTexts.get(sections, "names");
        return Values.of(
                names,
                IntStream.range(0, names.size())
                        .mapToObj(i -> sections.doubles("values/" + i))
                        .toList());
    }
}
