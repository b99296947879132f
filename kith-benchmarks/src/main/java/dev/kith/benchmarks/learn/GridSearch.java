package dev.kith.benchmarks.learn;

import dev.kith.Vectors;
import dev.kith.benchmarks.frame.DataSet;
import dev.kith.benchmarks.frame.Figures;
import dev.kith.benchmarks.frame.Resident;
import dev.kith.io.Roles;
import dev.kith.io.Table;
import dev.kith.learn.Classifier;
import dev.kith.learn.Folds;
import dev.kith.learn.Knn;
import dev.kith.learn.Scaling;
import dev.kith.learn.Weighting;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;

/** What GridSearchCV does: choose k from 1 to 30 by five folds with scaling, and fit the best on all the rows. */
public final class GridSearch {
    static final String SET = "fashion-784";
    static final int LARGEST_K = 30;

    private static final int WARM_UP_ROWS = 1000;
    private static final int WARM_UP_RUNS = 10;

    private GridSearch() {}

    /** Prints by how many times the rows' size, the rows included, the resident memory of a warm JVM grows. */
    public static void main(String[] arguments) throws IOException {
        int size = Integer.parseInt(arguments[0]);
        Vectors all =
                Table.read(DataSet.file(SET, "base")).features(Roles.SEARCH).vectors();
        int[] labels = labels("base-labels");
        for (int run = 0; run < WARM_UP_RUNS; run++) {
            var _ = fit(all.slice(0, WARM_UP_ROWS), labels);
        }
        // The mapped rows that the warm-up touched are resident already, and count as part of the growth.
        long before = Resident.now() - all.slice(0, WARM_UP_ROWS).segment().byteSize();
        Vectors rows = all.slice(0, size);
        var _ = fit(rows, labels);
        System.out.print(new Figures()
                .put(
                        "growth",
                        (Resident.peak() - before) / (double) rows.segment().byteSize()));
    }

    static Classifier<Integer> fit(Vectors rows, int[] labels) {
        return Knn.classifier()
                .k(IntStream.rangeClosed(1, LARGEST_K).toArray())
                .scale(Scaling.STANDARD)
                .weights(Weighting.UNIFORM)
                .folds(Folds.of(5).unshuffled())
                .sample(rows.size())
                .fit(rows, Arrays.copyOf(labels, rows.size()));
    }

    static int[] labels(String part) {
        return Arrays.stream(Table.read(DataSet.file(SET, part)).integers())
                .mapToInt(row -> row[0])
                .toArray();
    }
}
