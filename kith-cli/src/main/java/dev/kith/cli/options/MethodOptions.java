package dev.kith.cli.options;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Precision;
import dev.kith.cli.frame.Console;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How neighbours are found. */
public final class MethodOptions {
    @Option(
            names = "--method",
            paramLabel = "M",
            description = "Exact: auto (the default), scan, kd-tree, ball-tree. Approximate: hnsw, ivf, pq, lsh. "
                    + "Settings follow a colon, as in hnsw:degree=32.")
    private @Nullable Method method;

    @Option(
            names = "--recall",
            paramLabel = "R",
            converter = Converters.Share.class,
            description = "Search faster, and find this share of the true neighbours, such as 0.95.")
    private @Nullable Double recall;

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

    /** The method, which is {@code auto} unless another is given. */
    public Method method() {
        return method == null ? Method.auto() : method;
    }

    /** The recall target, or null for none. */
    public @Nullable Double recall() {
        return recall;
    }

    /** Whether an index that exists is of the method, and reaches the recall, that these options ask for. */
    public boolean isMetBy(Index index) {
        Method used = index.method();
        boolean sameMethod = method().equals(Method.auto())
                || (method().name().equals(used.name())
                        && used.settings()
                                .entrySet()
                                .containsAll(method().settings().entrySet()));
        return sameMethod
                && (precision == null || precision == index.precision())
                && (recall == null || used.isExact() || index.targetRecall().orElse(0) >= recall);
    }

    /** A builder with these settings, which shows its progress. */
    public Index.Builder builder(Metric metric, WorkOptions work, Console console) {
        Index.Builder builder = Index.builder()
                .metric(metric)
                .method(method())
                .threads(work.threads())
                .seed(work.seed())
                .progress(console.progress());
        builder = memory == null ? builder : builder.memoryBudget(memory);
        builder = precision == null ? builder : builder.precision(precision);
        return recall == null ? builder : builder.targetRecall(recall);
    }
}
