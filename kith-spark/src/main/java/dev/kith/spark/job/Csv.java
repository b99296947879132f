package dev.kith.spark.job;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.trim;

import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Reads CSV with Spark, every cell as text. Spark's own guess at types would take a column with one bad cell for text,
 * and so drop a feature without a word, and would turn the id 007 into 7.
 *
 * @param decimalComma whether a comma in a number is its decimal mark, as it is where semicolons separate the cells
 */
record Csv(Dataset<Row> cells, boolean decimalComma) {
    private static final Pattern NAME = Pattern.compile("(?i).*\\.(csv|tsv|txt)(\\.\\w+)?");
    private static final Pattern NUMBER =
            Pattern.compile("(?i)[-+]?((\\d+[.,]?\\d*|[.,]\\d+)(e[-+]?\\d+)?|nan|inf(inity)?)");

    static boolean isCsv(String file) {
        return NAME.matcher(file).matches();
    }

    static boolean isNumber(String cell) {
        return NUMBER.matcher(cell.strip()).matches();
    }

    static Csv read(SparkSession spark, String path, int files) {
        List<String> lines = spark.read()
                .textFile(path)
                .where(trim(col("value")).notEqual(""))
                .takeAsList(2);
        if (lines.isEmpty()) {
            throw new IllegalArgumentException(path + " is empty, without even a header");
        }
        String separator = Stream.of(",", ";", "\t", "|")
                .max(Comparator.comparingInt(mark -> lines.stream()
                        .mapToInt(line -> StringUtils.countMatches(line, mark))
                        .min()
                        .orElse(0)))
                .orElseThrow();
        List<String> first = List.of(StringUtils.splitPreserveAllTokens(lines.getFirst(), separator));
        long named = first.stream().filter(cell -> !cell.isBlank()).count();
        if (named < first.size() - 1 || (first.size() == 1 && StringUtils.containsAny(lines.getLast(), ",;\t|"))) {
            throw new IllegalArgumentException(
                    "the first line of " + path + " must name the columns, but it is: " + lines.getFirst());
        }
        // pandas heads unnamed columns 0, 1, 2. Any other line of numbers is data.
        boolean counts = first.size() > 1
                && IntStream.range(0, first.size()).allMatch(i -> first.get(i).equals(String.valueOf(i)));
        // Without this, Spark does not see that a line has too few or too many cells.
        spark.conf().set("spark.sql.csv.parser.columnPruning.enabled", false);
        Dataset<Row> cells = spark.read()
                .option("sep", separator)
                .option("header", counts || !first.stream().allMatch(Csv::isNumber))
                .option("escape", "\"")
                .option("ignoreLeadingWhiteSpace", true)
                .option("ignoreTrailingWhiteSpace", true)
                // Several files must have the same header.
                .option("enforceSchema", files == 1)
                .option("mode", "FAILFAST")
                .csv(path);
        return new Csv(cells.na().drop("all"), separator.equals(";"));
    }
}
