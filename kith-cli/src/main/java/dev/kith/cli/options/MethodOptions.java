package dev.kith.cli.options;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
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
        return recall == null ? builder : builder.targetRecall(recall);
    }
}
