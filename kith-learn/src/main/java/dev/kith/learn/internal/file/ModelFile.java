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
import dev.kith.learn.internal.adapt.LearnedScaling;
import dev.kith.learn.internal.prepare.Pipeline;
import dev.kith.learn.internal.train.FittedModel;
import dev.kith.learn.internal.train.TrainingIndex;
import dev.kith.learn.internal.vote.PointRows;
import dev.kith.learn.internal.vote.PointTargets;
import dev.kith.learn.internal.vote.Threshold;
import java.io.IOException;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lays a model out in the sections of a file: numbers and text alone, and never the name of a class. */
public record ModelFile(FittedModel fitted, Targets targets) {
    private static final String PREFIX = "model";

    public KithFile write() {
        Choice choice = fitted.choice();
        TrainingIndex training = fitted.training();
        if (choice.weighting().isCustom() || training.index().metric().isCustom()) {
            throw new UnsupportedOperationException("a model with your own weights or distance cannot be saved");
        }
        PointRows members = training.members();
        Sections sections = new Sections().under(PREFIX);
        sections.put("k", new int[] {choice.k()})
                .put("weights", choice.weighting().toString())
                .put("radius", fitted.radius().stream().toArray())
                .put("rows", members.rows());
        if (members.weights() != null) {
            sections.put("row-weights", members.weights());
        }
        if (training.sharesTies()) {
            sections.put("point-starts", members.starts());
        }
        sections.put("adjustment", new double[] {choice.adjustment()})
                .put("confidence", new double[] {choice.confidence()})
                .put("point-trends", training.pointTrends());
        if (fitted.threshold() != null) {
            sections.put(
                    "threshold",
                    new double[] {fitted.threshold().label(), fitted.threshold().probability()});
        }
        PipelineFile.write(training.pipeline(), sections.under("preprocessing"));
        writeTargets(targets, sections.under("targets"));
        KithFile file = KithFile.create(Model.KIND).put(training.index());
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
        Pipeline pipeline = PipelineFile.read(
                sections.under("preprocessing"), index.precision().widened(), threads);
        double[] radius = sections.doubles("radius");
        Targets targets = readTargets(sections.under("targets"));
        PointRows members = readMembers(sections, targets);
        double[] trends = sections.has("point-trends") ? sections.doubles("point-trends") : new double[0];
        long outputs = pipeline.trend().isPresent() ? LearnedScaling.outputs(targets) : 0;
        require(members.points() == index.size()
                && pipeline.names().size() == index.dimensions()
                && pipeline.trend().map(trend -> trend.outputs().size()).orElse(0) == outputs
                && trends.length == outputs * index.size());
        Choice choice = new Choice(
                sections.ints("k")[0],
                pipeline.scaling(),
                Weighting.parse(sections.text("weights")),
                sections.has("adjustment") ? sections.doubles("adjustment")[0] : 0,
                sections.has("confidence") ? sections.doubles("confidence")[0] : 1);
        FittedModel fitted = new FittedModel(
                new TrainingIndex(
                        pipeline,
                        index,
                        members,
                        PointTargets.of(targets, members),
                        trends,
                        sections.has("point-starts")),
                choice,
                radius.length == 0 ? OptionalDouble.empty() : OptionalDouble.of(radius[0]),
                readThreshold(sections, targets),
                null,
                file);
        return new ModelFile(fitted, targets);
    }

    private static PointRows readMembers(Sections sections, Targets targets) {
        int[] rows = sections.ints("rows");
        double[] weights = sections.has("row-weights") ? sections.doubles("row-weights") : null;
        require(rows.length > 0
                && (weights == null || weights.length == rows.length)
                && IntStream.of(rows).noneMatch(targets::isMissing));
        if (!sections.has("point-starts")) {
            return PointRows.separate(rows, weights);
        }
        int[] starts = sections.ints("point-starts");
        require(starts[0] == 0
                && starts[starts.length - 1] == rows.length
                && IntStream.range(1, starts.length).allMatch(point -> starts[point] > starts[point - 1]));
        return new PointRows(rows, starts, weights);
    }

    private static @Nullable Threshold readThreshold(Sections sections, Targets targets) {
        if (!sections.has("threshold") || !(targets instanceof Labels<?> labels)) {
            return null;
        }
        double[] saved = sections.doubles("threshold");
        return Threshold.of(labels, labels.classes().get((int) saved[0]), saved[1]);
    }

    static void require(boolean consistent) {
        if (!consistent) {
            throw new IllegalArgumentException("its parts do not fit together");
        }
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
