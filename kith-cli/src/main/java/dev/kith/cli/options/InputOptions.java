package dev.kith.cli.options;

import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.UsageException;
import dev.kith.io.ReadOptions;
import dev.kith.io.Table;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** How to read files, for the rare one that leaves a doubt. */
public final class InputOptions {
    /** pandas's names for the layouts of a JSON object. */
    enum Orient {
        COLUMNS,
        INDEX
    }

    @Option(
            names = "--separator",
            paramLabel = "CHAR",
            description = "What parts the cells: a character, tab or space.")
    private @Nullable String separator;

    @Option(names = "--decimal", paramLabel = "CHAR", description = "The decimal mark: a point or a comma.")
    private @Nullable Character decimal;

    @Option(names = "--header", description = "The first row names the columns.")
    private boolean header;

    @Option(names = "--no-header", description = "The first row is data.")
    private boolean noHeader;

    @Option(names = "--encoding", paramLabel = "NAME", description = "The encoding of text, such as windows-1252.")
    private @Nullable Charset encoding;

    @Option(names = "--day-first", description = "03/04/2020 is in April.")
    private boolean dayFirst;

    @Option(names = "--month-first", description = "03/04/2020 is in March.")
    private boolean monthFirst;

    @Option(
            names = {"--array", "--sheet"},
            paramLabel = "NAME",
            description = "Which array, tensor or sheet of a file to read.")
    private @Nullable String array;

    @Option(
            names = "--missing",
            paramLabel = "A,B",
            description =
                    "What marks a missing value, in place of NA, null, ? and the like. An empty cell always does.")
    private @Nullable String missing;

    @Option(
            names = "--orient",
            paramLabel = "O",
            description = "What the keys of a JSON object name: columns, or index for rows.")
    private @Nullable Orient orient;

    @Option(names = "--bits", description = "Each byte, or pair of hexadecimal digits, holds eight packed bits.")
    private boolean bits;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    private boolean inputIsRead;
    private @Nullable KernelChoice kernels;

    /** Reads a file, or standard input if the path is {@code -}. */
    public Table read(Path file, Console console) {
        return read(file, options(), console);
    }

    /** Reads rows that each get an answer, so that a line of bare separators is a row of missing values. */
    public Table readKeepingEmptyRows(Path file, Console console) {
        return read(file, options().withEmptyRows(), console);
    }

    private Table read(Path file, ReadOptions settings, Console console) {
        ReadOptions options = settings.withProgress(console.progress());
        boolean piped = isStandardInput(file);
        UsageException.require(!(piped && inputIsRead), "only one file can come from standard input");
        inputIsRead |= piped;
        Table table = piped ? Table.read(console.in(), "standard input", options) : Table.read(file, options);
        if (kernels == null) {
            kernels = new KernelChoice(command.commandLine().getParseResult());
        }
        kernels.read(table);
        return table;
    }

    /** Whether a path stands for standard input. */
    public static boolean isStandardInput(Path file) {
        return file.toString().equals("-");
    }

    /** The settings that these options make, with the command's {@code --threads}. */
    public ReadOptions options() {
        UsageException.require(!(header && noHeader), "give --header or --no-header, not both");
        UsageException.require(!(dayFirst && monthFirst), "give --day-first or --month-first, not both");
        UsageException.require(decimal == null || decimal == '.' || decimal == ',', "--decimal takes . or ,");
        ReadOptions options = ReadOptions.DEFAULT.withThreads(WorkOptions.threadsOf(command));
        options = missing == null ? options : options.withMissing(List.of(missing.split(",", -1)));
        options = separator == null ? options : options.withSeparator(character(separator));
        options = decimal == null ? options : options.withDecimal(decimal);
        options = header || noHeader ? options.withHeader(header) : options;
        options = encoding == null ? options : options.withEncoding(encoding);
        options = dayFirst || monthFirst ? options.withDayFirst(dayFirst) : options;
        options = orient == null ? options : options.withKeysAsRows(orient == Orient.INDEX);
        options = bits ? options.withPackedBits() : options;
        return array == null ? options : options.withArray(array);
    }

    private static char character(String separator) {
        return switch (separator.toLowerCase(Locale.ROOT)) {
            case "tab", "\\t" -> '\t';
            case "space" -> ' ';
            default -> {
                UsageException.require(separator.length() == 1, "--separator takes one character, tab or space");
                yield separator.charAt(0);
            }
        };
    }
}
