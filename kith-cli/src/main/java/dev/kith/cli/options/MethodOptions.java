package dev.kith.cli.options;

import dev.kith.Method;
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
}
