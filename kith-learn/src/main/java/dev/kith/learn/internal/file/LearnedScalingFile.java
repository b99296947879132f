package dev.kith.learn.internal.file;

import dev.kith.internal.store.Sections;
import dev.kith.learn.internal.adapt.ColumnWeighting;
import dev.kith.learn.internal.adapt.LearnedScaling;
import dev.kith.learn.internal.adapt.Link;
import dev.kith.learn.internal.adapt.Trend;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The sections of a model file that hold a learned scaling and its trend. */
final class LearnedScalingFile {
    private LearnedScalingFile() {}

    static void write(LearnedScaling learned, Sections sections) {
        ColumnWeighting weighting = learned.weighting();
        Trend trend = learned.trend();
        sections.put("origins", weighting.origins())
                .put("widths", weighting.widths())
                .put("centres", weighting.centres())
                .put("factors", weighting.factors())
                .put("importances", learned.importances())
                .put(
                        "knot-counts",
                        Stream.of(trend.knots()).mapToInt(knots -> knots.length).toArray())
                .put("knots", flatten(trend.knots()));
        for (int i = 0; i < trend.outputs().size(); i++) {
            Trend.Output output = trend.outputs().get(i);
            sections.under("output/" + i)
                    .put("link", output.link().name().toLowerCase(Locale.ROOT))
                    .put("constants", new double[] {output.offset(), output.unit(), output.intercept(), output.max()})
                    .put("terms", flatten(output.terms()));
        }
    }

    static LearnedScaling read(Sections sections) {
        int[] counts = sections.ints("knot-counts");
        List<double[]> columns = Stream.of("origins", "widths", "centres", "factors")
                .map(sections::doubles)
                .toList();
        ModelFile.require(columns.stream().allMatch(values -> values.length == counts.length));
        List<Trend.Output> outputs = new ArrayList<>();
        while (sections.has("output/" + outputs.size() + "/link")) {
            Sections output = sections.under("output/" + outputs.size());
            double[] constants = output.doubles("constants");
            Link link = Link.valueOf(output.text("link").toUpperCase(Locale.ROOT));
            outputs.add(new Trend.Output(
                    link,
                    constants[0],
                    constants[1],
                    constants[2],
                    constants[3],
                    split(output.doubles("terms"), counts)));
        }
        return new LearnedScaling(
                new ColumnWeighting(columns.get(0), columns.get(1), columns.get(2), columns.get(3)),
                new Trend(split(sections.doubles("knots"), counts), List.copyOf(outputs)),
                sections.doubles("importances"));
    }

    private static double[] flatten(double[][] arrays) {
        return Stream.of(arrays).flatMapToDouble(Arrays::stream).toArray();
    }

    private static double[][] split(double[] flat, int[] counts) {
        ModelFile.require(IntStream.of(counts).allMatch(count -> count > 0)
                && IntStream.of(counts).asLongStream().sum() == flat.length);
        double[][] arrays = new double[counts.length][];
        for (int i = 0, start = 0; i < counts.length; start += counts[i++]) {
            arrays[i] = Arrays.copyOfRange(flat, start, start + counts[i]);
        }
        return arrays;
    }
}
