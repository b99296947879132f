package dev.kith.benchmarks.approximate;

import dev.kith.Vectors;
import dev.kith.benchmarks.frame.DataSet;
import java.io.IOException;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Another project's approximate index. What it opens lasts as long as its process. */
interface Library {
    int CORES = Runtime.getRuntime().availableProcessors();

    /** Builds on all cores and saves into a folder. Returns the seconds of its usual index, or NaN if it lacks the metric. */
    double build(DataSet set, Path folder) throws IOException;

    /** The ways to search what was saved. Of those with one name, the fastest counts at each recall. */
    List<Variant> open(DataSet set, Path folder) throws IOException;

    record Variant(String name, Contender contender) {}

    static float[][] floats(Vectors rows) {
        return IntStream.range(0, rows.size())
                .mapToObj(row -> rows.slice(row, row + 1).segment().toArray(ValueLayout.JAVA_FLOAT))
                .toArray(float[][]::new);
    }
}
