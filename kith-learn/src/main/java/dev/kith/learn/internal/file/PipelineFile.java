package dev.kith.learn.internal.file;

import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.internal.store.Sections;
import dev.kith.internal.store.StoredTexts;
import dev.kith.learn.Scaling;
import dev.kith.learn.Transform;
import dev.kith.learn.internal.adapt.LearnedScaling;
import dev.kith.learn.internal.donor.Donors;
import dev.kith.learn.internal.donor.PointImputer;
import dev.kith.learn.internal.prepare.AffineProjection;
import dev.kith.learn.internal.prepare.CategoryEncoder;
import dev.kith.learn.internal.prepare.ColumnSelection;
import dev.kith.learn.internal.prepare.FeatureEncoder;
import dev.kith.learn.internal.prepare.Pipeline;
import dev.kith.learn.internal.prepare.Scaler;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The sections of a model file that hold its preprocessing. */
final class PipelineFile {
    private static final String ONE_HOT = "one-hot";
    private static final String CODES = "codes";

    private static final String SELECTION = "selection";
    private static final String PROJECTION = "projection";

    private static final String KEPT = "kept";

    private PipelineFile() {}

    static void write(Pipeline pipeline, Sections sections) {
        Scaler scaler = pipeline.encoding().scaler();
        sections.put("scaling", scaler.scaling().toString())
                .put("fills", scaler.fills())
                .put("centres", scaler.centres())
                .put("units", scaler.units());
        StoredTexts.put(sections, "number-names", pipeline.numberNames());
        StoredTexts.put(sections, "text-names", pipeline.textNames());
        List<CategoryEncoder> encoders = pipeline.encoding().encoders();
        for (int i = 0; i < encoders.size(); i++) {
            Sections text =
                    sections.under("text/" + i).put("kind", encoders.get(i).isOneHot() ? ONE_HOT : CODES);
            StoredTexts.put(text, "categories", encoders.get(i).categories());
        }
        sections.put("missing", pipeline.encoding().keepsMissing() ? KEPT : "filled");
        PointImputer imputer = pipeline.imputer();
        if (imputer != null) {
            sections.put("imputer/k", new int[] {imputer.k()})
                    .put("imputer/counts", imputer.donors().counts())
                    .put("imputer/donors", imputer.donors().points().segment());
        }
        if (pipeline.learned() != null) {
            LearnedScalingFile.write(pipeline.learned(), sections.under("learned"));
        }
        for (int i = 0; i < pipeline.transforms().size(); i++) {
            write(pipeline.transforms().get(i), sections.under("step/" + i));
        }
    }

    static Pipeline read(Sections sections, Precision precision, int threads) {
        Scaler scaler = new Scaler(
                Scaling.parse(sections.text("scaling")),
                sections.doubles("fills"),
                sections.doubles("centres"),
                sections.doubles("units"));
        List<CategoryEncoder> encoders = new ArrayList<>();
        for (String name : StoredTexts.get(sections, "text-names")) {
            Sections text = sections.under("text/" + encoders.size());
            encoders.add(new CategoryEncoder(
                    name, StoredTexts.get(text, "categories"), text.text("kind").equals(ONE_HOT)));
        }
        List<Transform> transforms = IntStream.iterate(0, i -> sections.has("step/" + i + "/kind"), i -> i + 1)
                .mapToObj(i -> read(sections.under("step/" + i)))
                .toList();
        FeatureEncoder encoding = new FeatureEncoder(
                StoredTexts.get(sections, "number-names"),
                scaler,
                List.copyOf(encoders),
                sections.has("missing") && sections.text("missing").equals(KEPT));
        PointImputer imputer = null;
        if (sections.has("imputer/k")) {
            Vectors points = Vectors.wrap(sections.segment("imputer/donors"), encoding.sources().length, precision);
            int[] counts = sections.ints("imputer/counts");
            ModelFile.require(counts.length == points.size());
            imputer = new PointImputer(new Donors(points, counts, encoding.sources()), sections.ints("imputer/k")[0]);
        }
        LearnedScaling learned =
                scaler.scaling() == Scaling.LEARNED ? LearnedScalingFile.read(sections.under("learned")) : null;
        return new Pipeline(encoding, imputer, learned, transforms, precision, threads);
    }

    private static void write(Transform transform, Sections sections) {
        switch (transform) {
            case ColumnSelection(int[] columns) ->
                sections.put("kind", SELECTION).put("columns", columns);
            case AffineProjection(double[] centre, double[][] loadings) ->
                sections.put("kind", PROJECTION)
                        .put("centre", centre)
                        .put(
                                "loadings",
                                Arrays.stream(loadings)
                                        .flatMapToDouble(Arrays::stream)
                                        .toArray());
            default ->
                throw new UnsupportedOperationException(
                        "a model can save a Transform.selection or a Transform.projection, but not your own transform");
        }
    }

    private static Transform read(Sections sections) {
        String kind = sections.text("kind");
        return switch (kind) {
            case SELECTION -> new ColumnSelection(sections.ints("columns"));
            case PROJECTION -> {
                double[] centre = sections.doubles("centre");
                double[] flat = sections.doubles("loadings");
                int width = flat.length / Math.max(1, centre.length);
                double[][] loadings = new double[centre.length][];
                Arrays.setAll(loadings, column -> Arrays.copyOfRange(flat, column * width, (column + 1) * width));
                yield new AffineProjection(centre, loadings);
            }
            default -> throw new IllegalArgumentException("there is no step '" + kind + "'");
        };
    }
}
