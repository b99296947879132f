package dev.kith.cli.search;

import dev.kith.Index;
import dev.kith.KithFile;
import dev.kith.cli.frame.Action;
import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.Numbers;
import dev.kith.cli.frame.UsageException;
import dev.kith.cli.options.IndexOptions;
import dev.kith.cli.options.InputOptions;
import dev.kith.cli.options.OutputOptions;
import dev.kith.cli.options.WorkOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kith index}. */
@Command(
        name = "index",
        description = "Build an index file, which keeps the ids and the other columns too.",
        footer = {
            "  kith index cities.csv -o cities.kith --metric haversine",
            "  kith index embeddings.npy -o embeddings.kith --metric cosine --recall 0.95"
        })
public final class IndexCommand implements Action {
    @Parameters(paramLabel = "DATA", description = "A data file, or - for standard input.")
    private Path data;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "INDEX.kith",
            description = "The file to write, which appears whole or not at all.")
    private Path target = Path.of("");

    @Mixin
    private FeatureOptions features;

    @Mixin
    private IndexOptions method;

    @Option(names = "--queries", paramLabel = "FILE", description = "Typical queries, on which to measure --recall.")
    private @Nullable Path samples;

    @Mixin
    private InputOptions input;

    @Mixin
    private WorkOptions work;

    @Override
    public void run(Console console) throws IOException {
        UsageException.require(samples == null || method.recall() != null, "--queries needs --recall");
        OutputOptions.checkTarget(target, data, samples);
        SearchTable table = features.choose(input.read(data, console), List.of(), console);
        Index.Builder builder = method.builder(table.metric(), work, console);
        if (samples != null) {
            Queries queries =
                    Queries.in(input.read(samples, console), table.features().layout(), table.metric());
            if (queries.points().size() == 0) {
                throw new IllegalArgumentException(samples + " holds no query to measure the recall on");
            }
            queries.calibrate(builder, table.metric());
        }
        try (Index index = table.build(builder, table.points(), console);
                KithFile file = KithFile.create(KithFile.INDEX)) {
            IndexFile.create(file, index, table);
            file.save(target);
            console.note("Wrote " + target + " (" + Numbers.bytes(Files.size(target)) + "): "
                    + Numbers.count(index.size(), "row") + " by "
                    + index.method().name() + ", " + Indexes.recall(index));
        }
    }
}
