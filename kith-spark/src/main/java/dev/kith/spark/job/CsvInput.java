package dev.kith.spark.job;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.trim;

import dev.kith.io.ReadOptions;
import dev.kith.io.Table;
import dev.kith.io.internal.delimited.TotalsRow;
import dev.kith.io.note.ReadNote;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * Reads CSV with Spark, every cell as text. Spark's own guess at types would take a column with one bad cell for text,
 * and so drop a feature without a word, and would turn the id 007 into 7.
 *
 * @param sample the first lines as the command reads them, which settle the separator, the header and the features
 */
record CsvInput(Dataset<Row> cells, Table sample) {
    private static final Pattern NAME = Pattern.compile("(?i).*\\.(csv|tsv|txt)(\\.\\w+)?");
    private static final int SAMPLE_LINES = 1_000;

    static boolean isCsv(String file) {
        return NAME.matcher(file).matches();
    }

    /** With a null {@code header}, the first lines must show whether there is one. */
    static CsvInput read(SparkSession spark, String path, int files, @Nullable Boolean header) {
        List<String> lines = spark.read()
                .textFile(path)
                .where(trim(col("value")).notEqual(""))
                .takeAsList(SAMPLE_LINES);
        if (lines.isEmpty()) {
            throw new IllegalArgumentException(path + " is empty, without even a header");
        }
        if (lines.stream().anyMatch(line -> line.contains("\0"))) {
            throw new IllegalArgumentException(path + " is not UTF-8");
        }
        ReadOptions options = ReadOptions.DEFAULT.withThreads(1);
        byte[] text = String.join("\n", lines).getBytes(StandardCharsets.UTF_8);
        Table sample =
                Table.read(new ByteArrayInputStream(text), path, header == null ? options : options.withHeader(header));
        refuseGuesses(sample, lines.getFirst());
        // Without this, Spark does not see that a line has too few or too many cells.
        spark.conf().set("spark.sql.csv.parser.columnPruning.enabled", false);
        Dataset<Row> cells = spark.read()
                .option("sep", sample.separator().orElse(',').toString())
                .option("header", sample.hasHeader())
                .option("escape", "\"")
                .option("ignoreLeadingWhiteSpace", true)
                .option("ignoreTrailingWhiteSpace", true)
                // Several files must have the same header.
                .option("enforceSchema", files == 1)
                .option("mode", "FAILFAST")
                .csv(path);
        Dataset<Row> filled = cells.na().drop("all");
        if (files == 1) {
            refuseTotals(path, filled);
        }
        return new CsvInput(filled, sample);
    }

    /** A spreadsheet's totals would pass for a point. Finding them reads only the last split of the file. */
    private static void refuseTotals(String path, Dataset<Row> cells) {
        for (Row last : (Row[]) cells.tail(1)) {
            if (last.get(0) instanceof String label && TotalsRow.isLabel(label)) {
                throw new IllegalArgumentException("the last line of " + path + " starts with '" + label
                        + "'; remove it if it holds totals, or move it up if it is a row");
            }
        }
    }

    /** Nobody watches a job, so what the command would only note is refused. */
    private static void refuseGuesses(Table sample, String firstLine) {
        for (ReadNote note : sample.notes()) {
            if (note.topic() == ReadNote.Topic.TITLE) {
                throw new IllegalArgumentException(
                        "the first line of " + sample.name() + " must name the columns, but it is: " + firstLine);
            } else if (note.topic() == ReadNote.Topic.HEADER) {
                throw new IllegalArgumentException(
                        "the first line of " + sample.name() + " could be names or a row; say --header or --no-header");
            }
        }
    }
}
