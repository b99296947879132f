package dev.kith.benchmarks.command;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Kinds of CSV file of seeded random rows. */
enum RandomCsv {
    /** Uniform numbers with six decimals. */
    SHORT,

    /** The same, after a label that depends on the first number. */
    LABELLED,

    /** The same, with a twentieth of the cells after the first column left empty. */
    GAPS,

    /** A text id, a label, and normal numbers with all their digits, as pandas writes them. */
    FULL;

    Path write(Path file, int rows, int columns) throws IOException {
        SplittableRandom random = new SplittableRandom(rows);
        StringBuilder line = new StringBuilder();
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(IntStream.range(0, columns)
                    .mapToObj(column -> "x" + column)
                    .collect(joining(",", this == FULL ? "id,label," : this == LABELLED ? "label," : "", "\n")));
            for (int row = 0; row < rows; row++) {
                line.setLength(0);
                if (this == FULL) {
                    line.append('r').append(row).append(random.nextBoolean() ? ",yes," : ",no,");
                }
                for (int column = 0; column < columns; column++) {
                    double value = this == FULL ? random.nextGaussian() : random.nextInt(1_000_000) / 1e6;
                    if (this == LABELLED && column == 0) {
                        line.append(random.nextDouble() < value ? "yes," : "no,");
                    }
                    if (this != GAPS || column == 0 || random.nextInt(20) > 0) {
                        line.append(value);
                    }
                    line.append(column + 1 < columns ? ',' : '\n');
                }
                out.append(line);
            }
        }
        return file;
    }
}
