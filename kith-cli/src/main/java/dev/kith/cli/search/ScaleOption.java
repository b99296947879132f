package dev.kith.cli.search;

import dev.kith.Metric;
import dev.kith.Vectors;
import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.UsageException;
import dev.kith.cli.options.Converters;
import dev.kith.learn.Inputs;
import dev.kith.learn.Preprocessing;
import dev.kith.learn.Scaling;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/** Scaling for a search, which happens only when it is asked for. */
final class ScaleOption {
    @Option(
            names = "--scale",
            paramLabel = "S",
            converter = Converter.class,
            description = "none (the default), standard, minmax or robust. Here auto means standard.")
    private Scaling scaling = Scaling.NONE;

    static final class Converter implements ITypeConverter<Scaling> {
        @Override
        public Scaling convert(String text) {
            return text.strip().equalsIgnoreCase("auto") ? Scaling.STANDARD : Converters.parse(text, Scaling::parse);
        }
    }

    boolean isAsked() {
        return scaling != Scaling.NONE;
    }

    /** The scaling of the rows, to apply to them and to the queries. */
    UnaryOperator<Vectors> fit(SearchTable table, @Nullable Queries queries, Console console) {
        Metric metric = table.metric();
        if (!isAsked()) {
            return UnaryOperator.identity();
        }
        if (metric.needsFit()) {
            console.note("Not scaling, since " + metric + " scales the columns itself.");
            return UnaryOperator.identity();
        }
        if (List.of(Metric.HAVERSINE, Metric.HAMMING, Metric.JACCARD).contains(metric)) {
            console.note("Not scaling, which would make " + metric + " distances meaningless.");
            return UnaryOperator.identity();
        }
        // Preprocessing would fill in the missing values that a search must refuse.
        UsageException.require(!table.points().isSparse(), "--scale would make sparse rows dense; leave it out");
        Queries.of(table).requireFinite();
        if (queries != null) {
            queries.requireFinite();
        }
        Preprocessing fitted = Preprocessing.fit(Inputs.of(table.points()), scaling);
        return points -> fitted.apply(Inputs.of(points));
    }
}
