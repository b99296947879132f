package dev.kith.cli.options;

import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.TextTable;
import dev.kith.cli.frame.UsageException;
import dev.kith.io.Output;
import dev.kith.io.OutputFormat;
import dev.kith.io.RowWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

/** Where the results go, and in what form. */
public final class OutputOptions {
    private static final int GZIP_BUFFER_BYTES = 1 << 16;

    /** The options, of any command, that name a file to write. */
    private static final Set<String> OUTPUTS = Set.of("--output", "--report");

    /** A form of results. */
    public enum Format {
        TABLE,
        CSV,
        TSV,
        JSON,
        JSONL,
        NPY,
        PARQUET
    }

    @Option(
            names = "--format",
            paramLabel = "F",
            description = "table, csv, tsv, json, jsonl, parquet or npy. The default is a table on a terminal, "
                    + "CSV in a pipe, and what the name says for a file.")
    private @Nullable Format format;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write the results to a file, which appears whole or not at all.")
    private @Nullable Path file;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    /** The form that the results will have. */
    public Format format(Console console) {
        if (format != null) {
            return format;
        }
        Path target = target();
        if (target == null) {
            return console.isTerminal() ? Format.TABLE : Format.CSV;
        }
        return new OutputName(target).format();
    }

    /** Writes a header and the rows that {@code rows} gives. If that throws, a file keeps its old content. */
    public void write(Console console, List<String> header, Consumer<RowWriter> rows) {
        Format chosen = format(console);
        write(console, stream -> {
            RowWriter writer = chosen == Format.TABLE
                    ? new TextTable(stream, header)
                    : OutputFormat.valueOf(chosen.name()).writer(stream, header, WorkOptions.threadsOf(command));
            rows.accept(writer);
            writer.finish();
        });
    }

    /** Writes results that are not rows, such as a report in words, to the same place. */
    public void write(Console console, Consumer<OutputStream> content) {
        Path target = target();
        if (target == null) {
            if ((format == Format.NPY || format == Format.PARQUET) && console.isTerminal()) {
                String ending = format.name().toLowerCase(Locale.ROOT);
                throw new UsageException("a terminal cannot show ." + ending + "; add -o FILE." + ending);
            }
            content.accept(console.out());
            return;
        }
        try (Output output = Output.toFile(target)) {
            try (OutputStream stream = new OutputName(target).isGzip()
                    ? new GZIPOutputStream(output.stream(), GZIP_BUFFER_BYTES)
                    : output.stream()) {
                content.accept(stream);
            }
            output.commit();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Refuses, before the work starts, an {@code -o} of an unknown format, or that {@link #checkTarget} would. */
    public void check(@Nullable Path... inputs) throws IOException {
        Path target = target();
        if (target != null) {
            checkTarget(target, inputs);
            format = format == null ? new OutputName(target).format() : format;
        }
    }

    static boolean isOutput(ArgSpec argument) {
        return argument instanceof OptionSpec option && OUTPUTS.contains(option.longestName());
    }

    /** Refuses a call in which two outputs would end in the same file. */
    public static void checkDistinct(ParseResult call) throws IOException {
        Map<String, Path> outputs = new LinkedHashMap<>();
        for (OptionSpec option : call.matchedOptionsSet()) {
            if (isOutput(option)
                    && option.getValue() instanceof Path target
                    && !target.toString().equals("-")) {
                checkTarget(target);
                for (Map.Entry<String, Path> other : outputs.entrySet()) {
                    UsageException.require(
                            !Output.isSameTarget(target, other.getValue()),
                            other.getKey() + " and " + option.longestName() + " both name " + target
                                    + "; give each its own file");
                }
                outputs.put(option.longestName(), target);
            }
        }
    }

    /** Refuses a file to write that has no folder, or that would replace one of the command's inputs. */
    public static void checkTarget(Path target, @Nullable Path... inputs) throws IOException {
        Path folder = target.toAbsolutePath().getParent();
        if (Files.isDirectory(target)) {
            throw new IOException(target + " is a folder; name a file to write");
        } else if (folder != null && !Files.isDirectory(folder)) {
            throw new IOException(target + ": there is no such folder to write in");
        }
        for (Path input : inputs) {
            if (input != null
                    && Files.isRegularFile(target)
                    && Files.exists(input)
                    && Files.isSameFile(target, input)) {
                throw new UsageException(target + " is also an input, which the output would replace");
            }
        }
    }

    private @Nullable Path target() {
        return file == null || file.toString().equals("-") ? null : file;
    }
}
