package dev.kith.spark.job;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.trim;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * Reads CSV with Spark, every cell as text. Spark's own guess at types would take a column with one bad cell for text,
 * and so drop a feature without a word, and would turn the id 007 into 7.
 *
 * @param semicolons whether semicolons separate the cells, so that a comma in a number may be its decimal mark
 */
record Csv(Dataset<Row> cells, boolean semicolons) {
    private static final Pattern NAME = Pattern.compile("(?i).*\\.(csv|tsv|txt)(\\.\\w+)?");
    private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?(totals?|sum):?");
    private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"");
    private static final Pattern NUMBER = Pattern.compile("""
            (?ix) [-+(\\u2212]? (\\p{Sc}\\h?)? -?
            ( (\\d+ ([.,'\\h]\\d{2,3})* ([.,]\\d*)? | [.,]\\d+) (e[-+]?\\d+)? | nan | inf(inity)? )
            (\\h?[\\p{Sc}%])? [-)]?""");

    /** The comma comes last, since it also stands inside cells. */
    private static final String SEPARATORS = "\t;|,";

    static boolean isCsv(String file) {
        return NAME.matcher(file).matches();
    }

    /** Whether a cell is meant as a number, even in a form that the job refuses, such as $1,200. */
    static boolean isNumber(String cell) {
        return NUMBER.matcher(cell.strip()).matches();
    }

    /** With a null {@code header}, the first lines must show whether there is one. */
    static Csv read(SparkSession spark, String path, int files, @Nullable Boolean header) {
        List<String> lines = spark.read()
                .textFile(path)
                .where(trim(col("value")).notEqual(""))
                .takeAsList(2);
        if (lines.isEmpty()) {
            throw new IllegalArgumentException(path + " is empty, without even a header");
        }
        if (lines.stream().anyMatch(line -> line.contains("\0"))) {
            throw new IllegalArgumentException(path + " is not UTF-8");
        }
        String top = unquoted(lines.getFirst());
        String below = unquoted(lines.getLast());
        String separator = SEPARATORS
                .chars()
                .mapToObj(Character::toString)
                .filter(mark -> top.contains(mark) && below.contains(mark))
                .findFirst()
                .orElse(",");
        List<String> first = cells(top, separator);
        boolean isTitle = first.size() == 1
                ? StringUtils.containsAny(below, SEPARATORS)
                : first.stream().filter(String::isEmpty).count() > 1;
        if (isTitle && header == null) {
            throw new IllegalArgumentException(
                    "the first line of " + path + " must name the columns, but it is: " + lines.getFirst());
        }
        // Without this, Spark does not see that a line has too few or too many cells.
        spark.conf().set("spark.sql.csv.parser.columnPruning.enabled", false);
        Dataset<Row> cells = spark.read()
                .option("sep", separator)
                .option("header", header != null ? header : isHeader(path, first, cells(below, separator)))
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
        return new Csv(filled, separator.equals(";"));
    }

    /** A spreadsheet's totals would pass for a point. Finding them reads only the last split of the file. */
    private static void refuseTotals(String path, Dataset<Row> cells) {
        for (Row last : (Row[]) cells.tail(1)) {
            if (last.get(0) instanceof String label && TOTAL.matcher(label).matches()) {
                throw new IllegalArgumentException("the last line of " + path + " starts with '" + label
                        + "'; remove it if it holds totals, or move it up if it is a row");
            }
        }
    }

    /** A row that is taken for a header would be lost without a word, so a line that could be either is refused. */
    private static boolean isHeader(String path, List<String> first, List<String> second) {
        List<String> filled = first.stream().filter(cell -> !cell.isEmpty()).toList();
        if (filled.stream().noneMatch(Csv::isNumber) || filled.stream().anyMatch("id"::equalsIgnoreCase)) {
            return true;
        }
        // pandas heads unnamed columns 0, 1, 2, after an empty cell if it writes its index.
        boolean counts = first.size() > 1
                && IntStream.range(0, filled.size()).allMatch(i -> filled.get(i).equals(String.valueOf(i)));
        if (counts && (first.getFirst().isEmpty() || second.stream().allMatch(cell -> cell.contains(".")))) {
            return true;
        }
        if (!counts && filled.stream().allMatch(Csv::isNumber)) {
            return false;
        }
        throw new IllegalArgumentException(
                "the first line of " + path + " could be names or a row; say --header or --no-header");
    }

    /** A line without its quotes, and with a point for each separator that they held. */
    private static String unquoted(String line) {
        return QUOTED.matcher(line)
                .replaceAll(
                        quoted -> Matcher.quoteReplacement(quoted.group(1).replaceAll("[" + SEPARATORS + "]", ".")));
    }

    private static List<String> cells(String line, String separator) {
        return Stream.of(StringUtils.splitPreserveAllTokens(line, separator))
                .map(String::strip)
                .toList();
    }
}
