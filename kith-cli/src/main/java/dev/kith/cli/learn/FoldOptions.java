package dev.kith.cli.learn;

import dev.kith.learn.Dataset;
import dev.kith.learn.Folds;
import dev.kith.learn.Learner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How rows are dealt for validation. */
final class FoldOptions {
    @Option(
            names = "--folds",
            paramLabel = "N",
            description = "The folds of cross-validation, 5 by default, or loo to leave one row out at a time.")
    private @Nullable String folds;

    @Option(names = "--no-shuffle", description = "Deal the rows into folds in their order, as scikit-learn does.")
    private boolean unshuffled;

    @Option(names = "--no-stratify", description = "Deal the rows into folds without regard to their classes.")
    private boolean unstratified;

    @Option(
            names = "--sample",
            paramLabel = "N",
            description = "The most rows to validate on, or all. The default is 2,000 to 20,000, by the columns.")
    private @Nullable String sample;

    Learner<?> apply(Learner<?> learner, boolean splitsCopies) {
        Folds dealt = folds == null
                ? Folds.of(5)
                : isLeaveOneOut(folds)
                        ? Folds.leaveOneOut()
                        : LearnOptions.parse("--folds", folds, text -> Folds.of(Integer.parseInt(text)));
        dealt = unshuffled ? dealt.unshuffled() : dealt;
        dealt = unstratified ? dealt.unstratified() : dealt;
        Learner<?> dealing = learner.folds(splitsCopies ? dealt.splittingCopies() : dealt);
        return sample == null ? dealing : dealing.sample(LearnOptions.parse("--sample", sample, FoldOptions::rows));
    }

    /** Refuses more folds than the data can fill. */
    void check(Dataset data) {
        if (folds != null && !isLeaveOneOut(folds) && Integer.parseInt(folds.strip()) > data.usableRows().length) {
            throw new IllegalArgumentException(
                    "there are too few rows for " + folds + " folds: " + data.usableRows().length + " with a target");
        }
    }

    boolean hasSample() {
        return sample != null;
    }

    private static boolean isLeaveOneOut(String text) {
        return text.equalsIgnoreCase("loo") || text.equalsIgnoreCase("leave-one-out");
    }

    private static int rows(String text) {
        int rows = text.equalsIgnoreCase("all") ? Integer.MAX_VALUE : Integer.parseInt(text);
        if (rows < 3) {
            throw new IllegalArgumentException("validation needs at least 3 rows, not " + rows);
        }
        return rows;
    }
}
