package dev.kith.benchmarks.learn;

import dev.kith.io.RowWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A CSV file of normal numbers with six decimals, and then of categories.
 *
 * @param missing the share of the cells that are empty
 */
record GeneratedTable(int rows, int numbers, int categories, double missing) {
    /** So few rows take no memory to speak of, and yet run the same code as a large table. */
    private static final int BASELINE_ROWS = 5_000;

    /** The bytes of all cells as doubles. */
    long bytes() {
        return (long) rows * (numbers + categories) * Double.BYTES;
    }

    /** A table on which a command takes the memory of the JVM itself. */
    GeneratedTable baseline() {
        return new GeneratedTable(BASELINE_ROWS, numbers, categories, missing);
    }

    /** Writes the columns x0, x1 and so on. The first categorical one has 2 values, the next 4, and so on. */
    Path write(Path file) throws IOException {
        Random random = new Random(0);
        try (OutputStream out = Files.newOutputStream(file)) {
            RowWriter writer = RowWriter.csv(
                    out,
                    IntStream.range(0, numbers + categories)
                            .mapToObj(column -> "x" + column)
                            .toList());
            for (int row = 0; row < rows; row++) {
                for (int column = 0; column < numbers + categories; column++) {
                    var _ = random.nextDouble() < missing
                            ? writer.missing()
                            : column < numbers
                                    ? writer.number(Math.rint(1e6 * random.nextGaussian()) / 1e6)
                                    : writer.text("kind" + random.nextInt(2 << (column - numbers)));
                }
                writer.endRow();
            }
            writer.finish();
        }
        return file;
    }

    @Override
    public String toString() {
        return rows + "x" + (numbers + categories);
    }
}
