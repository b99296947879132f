package dev.kith.cli.diagnose;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.UsageException;
import dev.kith.cli.options.OutputOptions;
import dev.kith.cli.options.OutputOptions.Format;
import dev.kith.cli.report.Page;
import dev.kith.cli.report.ResultTable;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Gives sections and advice as text for people or as rows for programs, and as a page if one is asked for. */
final class Presentation {
    private static final int LINE = 100;

    @Option(names = "--report", paramLabel = "FILE.html", description = "Also write a page with plots.")
    private @Nullable Path report;

    @Mixin
    private OutputOptions output;

    /** Refuses, before the work starts, outputs that cannot be written. */
    void check(Console console, @Nullable Path... inputs) throws IOException {
        UsageException.require(output.format(console) != Format.NPY, "these results hold text; use table, csv or json");
        output.check(inputs);
        if (report != null) {
            OutputOptions.checkTarget(report, inputs);
        }
    }

    /** The scope is for people and the summary for programs. The advice ends the text, where it stays on the screen, and opens the page. */
    void show(
            Console console,
            String scope,
            ResultTable summary,
            List<Section> sections,
            List<FindingAdvice> advice,
            Supplier<Page> start)
            throws IOException {
        console.finish();
        if (report != null) {
            Page page = start.get();
            advice.forEach(item -> item.addTo(page));
            sections.forEach(section -> section.addTo(page));
            page.write(report);
        }
        if (output.format(console) == Format.TABLE) {
            output.write(console, stream -> {
                var text = new ByteArrayOutputStream();
                print(new PrintStream(text, true, UTF_8), scope, sections, advice);
                try {
                    text.writeTo(stream);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        } else {
            output.write(console, ResultTable.LONG_HEADER, writer -> {
                summary.writeLong(writer);
                sections.forEach(section -> section.grids().forEach(grid -> grid.writeLong(writer)));
                FindingAdvice.grid(advice).writeLong(writer);
            });
        }
    }

    private static void print(PrintStream out, String scope, List<Section> sections, List<FindingAdvice> advice) {
        out.print(wrap("", "", scope));
        for (Section section : sections) {
            out.print(heading(section.title()) + wrap("", "", section.meaning()));
            for (ResultTable grid : section.grids()) {
                out.print('\n');
                grid.lines().forEach(line -> out.print(line + '\n'));
                grid.rest().forEach(line -> out.print(line + '\n'));
            }
        }
        for (int i = 0; i < advice.size(); i++) {
            FindingAdvice item = advice.get(i);
            out.print(i == 0 ? heading("Findings") : "\n");
            out.print(wrap((i + 1) + ". ", "   ", item.finding().claim()) + wrap("   ", "   ", item.evidence()));
            out.print("   Try: " + item.command() + '\n');
        }
    }

    private static String heading(String title) {
        return '\n' + title + '\n' + "-".repeat(title.length()) + '\n';
    }

    private static String wrap(String start, String indent, String text) {
        StringBuilder lines = new StringBuilder(start);
        int used = 0;
        for (String word : Console.printable(text).split(" ", -1)) {
            if (used > 0) {
                boolean fits = indent.length() + used + word.length() <= LINE;
                lines.append(fits ? " " : '\n' + indent);
                used = fits ? used : 0;
            }
            lines.append(word);
            used += word.length() + 1;
        }
        return lines.append('\n').toString();
    }
}
