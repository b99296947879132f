package dev.kith.cli.options;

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
 * job's multiply-adds by the command and by the rows that have been read. No result depends on the choice.
 */
public final class KernelChoice {
    /** The core reads this once, when it first needs a kernel. */
    private static final String SCALAR = "kith.scalar";

    /** The launcher asks for the choice, unless the user has made it. */
    private static final boolean ASKED = Boolean.getBoolean("kith.chooseKernels") && System.getProperty(SCALAR) == null;

    /** The scalar kernels do about this much while the vector ones are being compiled. */
    private static final double MAX_SCALAR_PRODUCTS = 2e9;

    /** Fitting compares all rows about this often, over its folds and its steps. */
    private static final int PASSES_TO_LEARN = 200;

    /** What a file that has not been read yet is taken to hold. */
    private static final int UNREAD_ROWS = 100_000;

    /** A tree compares a query with about this many rows, times two for each dimension. */
    private static final int LEAF_ROWS = 32;

    private final String command;
    private final int points;
    private final boolean builds;
    private final boolean stored;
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
        double compared = searches && !stored && !builds ? Math.min(rows, LEAF_ROWS * Math.pow(2, dimensions)) : rows;
        double passes = searches ? 1 : PASSES_TO_LEARN;
        double products = compared * dimensions * (asked + (joins ? rows * passes : 1));
        return rows > 0 && !command.equals("compare") && products <= MAX_SCALAR_PRODUCTS;
    }
}
