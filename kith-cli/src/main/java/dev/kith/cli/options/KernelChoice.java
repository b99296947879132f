package dev.kith.cli.options;

import dev.kith.Metric;
import dev.kith.io.Column;
import dev.kith.io.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.ParseResult;

/**
 * Chooses the scalar kernels for a job that would be over before the JIT had compiled the vector ones. It bounds the
 * job's work by the command and by the rows that have been read. No result depends on the choice.
 */
public final class KernelChoice {
    /** The core reads this once, when it first needs a kernel. */
    private static final String SCALAR = "kith.scalar";

    /** The launcher asks for the choice, unless the user has made it. */
    private static final boolean ASKED = Boolean.getBoolean("kith.chooseKernels") && System.getProperty(SCALAR) == null;

    /** A thread of the scalar kernels does about this many multiply-adds while the vector ones are being compiled. */
    private static final double MAX_SCALAR_PRODUCTS = 1.5e9;

    /** More threads seldom all have work in so short a job. */
    private static final int MAX_THREADS = 4;

    /** A matrix product is this much faster than other scalar code, and gains less from the vector kernels. */
    private static final double PRODUCT_GAIN = 25;

    /** A thread makes a product for this many queries or more, and first packs the rows, as slowly as so many scans. */
    private static final double MIN_PRODUCT_QUERIES = 16;

    private static final double SCANS_TO_PACK = 3;

    /** Validation compares all rows about this often, and a fitted treatment far more often. */
    private static final int PASSES_TO_VALIDATE = 2;

    private static final int PASSES_TO_TREAT = 200;

    /** What a file that has not been read yet is taken to hold. */
    private static final int UNREAD_ROWS = 100_000;

    /** A tree compares a query with about this many rows, times two for each dimension. */
    private static final int LEAF_ROWS = 32;

    /** Walking to those, and keeping the nearest, takes as long as this many more. */
    private static final int WALK_ROWS = 1300;

    private final String command;
    private final int points;
    private final boolean builds;
    private final boolean stored;
    private final boolean multiplies;
    private final int passes;
    private final int threads;
    private int unread;
    private double rows;
    private double dimensions = 1;
    private double queries;

    /** Starts with what the call alone shows. */
    public KernelChoice(ParseResult call) {
        command = call.commandSpec().name();
        points = (int) call.matchedOptions().stream()
                .filter(option -> option.longestName().equals("--point"))
                .count();
        builds = call.hasMatchedOption("--method") || call.hasMatchedOption("--recall");
        multiplies = !builds && isProduct(call.matchedOptionValue("--metric", Metric.EUCLIDEAN));
        passes = switch (command) {
            case "search", "index", "outliers", "impute" -> 1;
            case "train", "predict", "evaluate" ->
                call.hasMatchedOption("--treat") ? PASSES_TO_TREAT : PASSES_TO_VALIDATE;
            default -> PASSES_TO_TREAT;
        };
        threads = WorkOptions.threadsOf(call.commandSpec());
        List<Path> inputs = new ArrayList<>();
        for (ArgSpec argument : new LinkedHashSet<>(call.matchedArgs())) {
            if (argument.getValue() instanceof Path file && !OutputOptions.isOutput(argument)) {
                inputs.add(file);
            }
        }
        Path data =
                call.hasMatchedPositional(0) && call.matchedPositional(0).getValue() instanceof Path file ? file : null;
        stored = data != null && data.toString().endsWith(".kith") && Files.isRegularFile(data);
        unread = inputs.size() - (stored ? 1 : 0);
        // Opening a saved index already needs the kernels. Its length bounds the numbers that it holds.
        rows = stored && data != null ? (double) data.toFile().length() / Float.BYTES : 0;
    }

    /** Takes in a table: first the data, and then queries or new rows. */
    void read(Table table) {
        unread--;
        if (rows == 0) {
            rows = table.size();
            dimensions = table.columns().stream().mapToDouble(Column::width).sum();
        } else {
            queries += table.size();
        }
        apply();
    }

    /** Tells the core, which may already have chosen. */
    public void apply() {
        if (ASKED) {
            System.setProperty(SCALAR, String.valueOf(isSmall()));
        }
    }

    boolean isSmall() {
        double asked = queries + points + (unread > 0 ? UNREAD_ROWS : 0);
        boolean searches = command.equals("search") || command.equals("index");
        // The rows are queries too in a self-join, in building an approximate index, and in validation.
        boolean joins = !stored && (builds || !searches || asked == 0);
        double searched = asked + (joins ? rows * passes : 1);
        double pairs = rows * searched;
        if (!stored && !builds) {
            boolean isProduct = multiplies && searched >= MIN_PRODUCT_QUERIES * threads;
            double scans = isProduct ? searched / PRODUCT_GAIN + SCANS_TO_PACK * threads : searched;
            pairs = Math.min(rows * scans, searched * (WALK_ROWS + LEAF_ROWS * Math.pow(2, dimensions)));
        }
        double products = pairs * dimensions;
        return rows > 0
                && !command.equals("compare")
                && products <= MAX_SCALAR_PRODUCTS * Math.min(threads, MAX_THREADS);
    }

    /** Whether a batch under this metric is a matrix product, which the JIT vectorises by itself. */
    private static boolean isProduct(Object metric) {
        return Metric.EUCLIDEAN.equals(metric) || Metric.COSINE.equals(metric) || Metric.DOT.equals(metric);
    }
}
