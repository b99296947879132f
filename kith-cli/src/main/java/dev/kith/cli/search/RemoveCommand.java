package dev.kith.cli.search;

import dev.kith.KithFile;
import dev.kith.Store;
import dev.kith.cli.frame.Action;
import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.Numbers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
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
        IndexFile saved = IndexFile.of(file, path);
        Store store = saved.store();
        for (String id : ids) {
            if (!store.contains(id)) {
                throw new IllegalArgumentException(path + " has no row with the id '" + id + "'; nothing was removed");
            }
        }
        int before = store.size();
        saved.index().setProgress(console.progress());
        store.change(batch -> ids.forEach(batch::remove));
        summary = "Removed " + Numbers.count(before - store.size(), "row") + "; " + path + " now has "
                + Numbers.grouped(store.size());
    }
}
