package dev.kith.cli.search;

import dev.kith.Index;
import dev.kith.KithFile;
import dev.kith.cli.catalog.CatalogEditor;
import dev.kith.cli.catalog.Lookup;
import dev.kith.cli.catalog.SavedCatalog;
import dev.kith.cli.frame.Action;
import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.Numbers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code kith remove}. */
@Command(
        name = "remove",
        description = "Remove rows from an index file: all of them or, if an id is unknown, none.",
        footer = {"  kith remove cities.kith 17 42", "  xargs kith remove products.kith < discontinued.txt"})
public final class RemoveCommand implements Action {
    @Parameters(index = "0", paramLabel = "INDEX.kith", description = "The index file to change.")
    private Path path;

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "ID", description = "The ids, as kith search shows them.")
    private List<String> ids;

    private String summary = "";

    @Override
    public void run(Console console) throws IOException {
        KithFile.update(path, file -> remove(file, console));
        console.note(summary);
    }

    private void remove(KithFile file, Console console) throws IOException {
        Index index = Indexes.of(file, path);
        Map<String, Long> found = Lookup.find(ids, new SavedCatalog(file, index), index);
        for (String id : ids) {
            if (!found.containsKey(id)) {
                throw new IllegalArgumentException(path + " has no row with the id '" + id + "'; nothing was removed");
            }
        }
        index.setProgress(console.progress());
        int removed = index.remove(found.values().stream().mapToLong(id -> id).toArray());
        CatalogEditor.prune(file, index);
        summary =
                "Removed " + Numbers.count(removed, "row") + "; " + path + " now has " + Numbers.grouped(index.size());
    }
}
