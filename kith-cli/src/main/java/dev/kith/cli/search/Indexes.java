package dev.kith.cli.search;

import dev.kith.Index;
import dev.kith.KithFile;
import dev.kith.Recall;
import dev.kith.cli.frame.Numbers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What the commands of this package do alike with an index and its file. */
final class Indexes {
    private Indexes() {}

    /** Whether Kith wrote a file. A pipe is never looked into, since that would use up its first bytes. */
    static boolean isKithFile(Path file) throws IOException {
        return Files.isRegularFile(file) && KithFile.kindOf(file).isPresent();
    }

    /** How good the answers are, in words. */
    static String recall(Index index) {
        if (index.method().isExact()) {
            return "exact";
        }
        return index.recall().map(Indexes::describe).orElse("approximate, with no recall target");
    }

    private static String describe(Recall recall) {
        return "recall " + Numbers.rounded(recall.value(), 3) + " (" + Numbers.rounded(recall.low(), 3) + " to "
                + Numbers.rounded(recall.high(), 3) + ") on " + recall.queries() + " queries at effort "
                + recall.effort();
    }
}
