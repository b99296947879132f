package dev.kith.cli.search;

import dev.kith.Index;
import dev.kith.KithFile;
import dev.kith.cli.frame.Action;
import dev.kith.cli.frame.Console;
import dev.kith.cli.options.OutputOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code kith info}. */
@Command(
        name = "info",
        description = "Check an index or model file, and say what it holds.",
        footer = {"  kith info cities.kith", "  kith info wine.kith --format json"})
public final class InfoCommand implements Action {
    /** A model keeps the ids of its training rows beside its index. */
    private static final String MODEL_IDS = "table/ids";

    @Parameters(paramLabel = "FILE.kith", description = "An index or model file.")
    private Path path;

    @Mixin
    private OutputOptions output;

    @Override
    public void run(Console console) throws IOException {
        output.check(path);
        Map<String, Object> facts = new LinkedHashMap<>();
        try (KithFile file = KithFile.open(path)) {
            facts.put("kind", file.kind());
            describeIndex(file, facts);
        }
        facts.put("bytes", Files.size(path));
        output.write(
                console,
                List.of("property", "value"),
                out -> facts.forEach((name, value) -> {
                    out.text(name);
                    if (value instanceof Number && output.format(console) != OutputOptions.Format.TABLE) {
                        out.numeral(value.toString());
                    } else {
                        out.text(value.toString());
                    }
                    out.endRow();
                }));
    }

    private static void describeIndex(KithFile file, Map<String, Object> facts) throws IOException {
        IndexFile saved = IndexFile.of(file);
        Index index = saved.index();
        facts.put("rows", index.size());
        facts.put("dimensions", index.dimensions());
        facts.put("precision", index.precision().name().toLowerCase(Locale.ROOT));
        facts.put("metric", index.metric());
        facts.put("method", index.method());
        index.targetRecall().ifPresent(target -> facts.put("target recall", target));
        facts.put("search", Indexes.recall(index));
        facts.put("features", saved.layout());
        facts.put("ids", saved.store().hasKeys() || file.has(MODEL_IDS) ? "text" : "numbers");
        List<String> others = new ArrayList<>(saved.columns());
        others.removeAll(saved.features());
        if (!others.isEmpty()) {
            facts.put("other columns", String.join(", ", others));
        }
    }
}
