package dev.kith.cli.options;

import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.TextTable;
import dev.kith.cli.frame.UsageException;
import dev.kith.io.Output;
import dev.kith.io.RowWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the results go, and in what form. */
public final class OutputOptions {
    /** A form of results. */
    public enum Format {
        TABLE,
        CSV,
        JSON,
        NPY
    }

    @Option(
            names = "--format",
            paramLabel = "F",
            description = "table, csv, json or npy. The default is a table on a terminal, CSV in a pipe, "
                    + "and what the name says for a file.")
    private @Nullable Format format;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write the results to a file, which appears whole or not at all.")
    private @Nullable Path file;

    /** The form that the results will have. */
    public Format format(Console console) {
        if (format != null) {
            return format;
        }
        Path target = target();
        if (target == null) {
            return console.isTerminal() ? Format.TABLE : Format.CSV;
        }
        String name = target.toString().toLowerCase(Locale.ROOT);
        return name.endsWith(".json") ? Format.JSON : name.endsWith(".npy") ? Format.NPY : Format.CSV;
    }

    /** Writes a header and the rows that {@code rows} gives. If that throws, a file keeps its old content. */
    public void write(Console console, List<String> header, Consumer<RowWriter> rows) {
        Format chosen = format(console);
        write(console, stream -> {
            RowWriter writer = switch (chosen) {
                case TABLE -> new TextTable(stream, header);
                case CSV -> RowWriter.csv(stream, header);
                case JSON -> RowWriter.json(stream, header);
                case NPY -> RowWriter.npy(stream, header);
            };
            rows.accept(writer);
            writer.finish();
        });
    }

    /** Writes results that are not rows, such as a report in words, to the same place. */
    public void write(Console console, Consumer<OutputStream> content) {
        Path target = target();
        if (target == null) {
            UsageException.require(
                    format != Format.NPY || !console.isTerminal(), "a terminal cannot show .npy; add -o FILE.npy");
            content.accept(console.out());
            return;
        }
        try (Output output = Output.toFile(target)) {
            content.accept(output.stream());
            output.commit();
        }
    }

    /** Refuses, before the work starts, an {@code -o} that {@link #checkTarget} would. */
    public void check(@Nullable Path... inputs) throws IOException {
        Path target = target();
        if (target != null) {
            checkTarget(target, inputs);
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
