package dev.kith.cli.options;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Precision;
import dev.kith.cli.frame.Console;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How an index finds neighbours, and how it keeps its rows. */
public final class IndexOptions {
    @Mixin
    private MethodOptions search;

    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            converter = Converters.Bytes.class,
            description = "The most memory that an index under --recall may keep resident, such as 4g or 500m.")
    private @Nullable Long memory;

    @Option(
            names = "--precision",
            paramLabel = "P",
            description =
                    "Round the rows to double, float, float16, bfloat16, int8, uint8 or bit. The default keeps the file's.")
    private @Nullable Precision precision;

    /** The recall target, or null for none. */
    public @Nullable Double recall() {
        return search.recall();
    }

    /** Whether an index that exists is of the method, and reaches the recall, that these options ask for. */
    public boolean isMetBy(Index index) {
        Method used = index.method();
        Double recall = recall();
        boolean sameMethod = search.method().equals(Method.auto())
                || (search.method().name().equals(used.name())
                        && used.settings()
                                .entrySet()
                                .containsAll(search.method().settings().entrySet()));
        return sameMethod
                && (precision == null || precision == index.precision())
                && (recall == null || used.isExact() || index.targetRecall().orElse(0) >= recall);
    }

    /** A builder with these settings, which shows its progress. */
    public Index.Builder builder(Metric metric, WorkOptions work, Console console) {
        Index.Builder builder = Index.builder()
                .metric(metric)
                .method(search.method())
                .threads(work.threads())
                .seed(work.seed())
                .progress(console.progress());
        Double recall = recall();
        builder = memory == null ? builder : builder.memoryBudget(memory);
        builder = precision == null ? builder : builder.precision(precision);
        return recall == null ? builder : builder.targetRecall(recall);
    }
}
