package dev.kith.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kith.io.Output;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;

/** One HTML page, built from top to bottom. It has no script, and loads nothing from elsewhere. */
public final class Page {
    private static final Pattern NUMBER = Pattern.compile("(?:[-+−]?[0-9][0-9.,e+-]*\\s?\\S{0,5}(?: [±(].*)?|[-–]?)");

    private final String title;
    private final Markup body = new Markup();

    /** The colour of a callout. */
    public enum Tone {
        NEUTRAL,
        GOOD,
        WARNING,
        BAD
    }

    /** A page with a heading, and a line under it that says what was examined. */
    public Page(String title, String subtitle) {
        this.title = title;
        body.open("header").element("h1", title).element("p", subtitle).close("header");
    }

    /** Starts a section. */
    public Page section(String heading) {
        body.element("h2", heading);
        return this;
    }

    /** Adds a paragraph. */
    public Page paragraph(String text) {
        body.element("p", text);
        return this;
    }

    /** Adds a box for a verdict or a recommendation. */
    public Page callout(Tone tone, String headline, String text) {
        body.open("aside", "class", tone.name().toLowerCase(Locale.ROOT));
        body.element("strong", headline).element("p", text).close("aside");
        return this;
    }

    /** Adds a row of headline figures. The arguments alternate between labels and values. */
    public Page figures(String... labelsAndValues) {
        body.open("dl");
        for (int i = 0; i < labelsAndValues.length; i += 2) {
            body.open("div").element("dt", labelsAndValues[i]);
            body.element("dd", labelsAndValues[i + 1]).close("div");
        }
        body.close("dl");
        return this;
    }

    /** Adds a list of points. */
    public Page list(List<String> items) {
        body.open("ul");
        items.forEach(item -> body.element("li", item));
        body.close("ul");
        return this;
    }

    /** Adds a command or code to copy. */
    public Page code(String text) {
        body.element("pre", text);
        return this;
    }

    /** Adds a table. Columns of numbers are aligned to the right. */
    public Page table(List<String> header, List<List<String>> rows) {
        return table(header, rows, -1);
    }

    /** Adds a table in which one row, counted from 0, stands out. */
    public Page table(List<String> header, List<List<String>> rows, int highlighted) {
        String[] kinds = new String[header.size()];
        body.open("div", "class", "scroll").open("table").open("thead").open("tr");
        for (int column = 0; column < kinds.length; column++) {
            kinds[column] = isNumeric(rows, column) ? "number" : "text";
            body.element("th", header.get(column), "class", kinds[column]);
        }
        body.close("tr").close("thead").open("tbody");
        for (int row = 0; row < rows.size(); row++) {
            body.open("tr", "class", row == highlighted ? "chosen" : "");
            for (int column = 0; column < kinds.length; column++) {
                body.element("td", rows.get(row).get(column), "class", kinds[column]);
            }
            body.close("tr");
        }
        body.close("tbody").close("table").close("div");
        return this;
    }

    /** Adds a chart, with a caption that says how to read it. */
    public Page chart(Chart chart, String caption) {
        body.open("figure").element("h3", chart.title);
        chart.draw(body);
        body.element("figcaption", caption).close("figure");
        return this;
    }

    /** Writes the page, which appears whole or not at all. */
    public void write(Path file) throws IOException {
        try (Output output = Output.toFile(file)) {
            output.stream().write(html().getBytes(UTF_8));
            output.commit();
        }
    }

    private String html() throws IOException {
        try (InputStream style = Objects.requireNonNull(Page.class.getResourceAsStream("report.css"))) {
            return """
                    <!DOCTYPE html>
                    <html lang="en"><head><meta charset="utf-8">
                    <meta name="viewport" content="width=device-width, initial-scale=1">
                    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
                    %s<style>%s</style></head>
                    <body><main>%s<footer>Made by Kith</footer></main></body></html>
                    """.formatted(new Markup().element("title", title), new String(style.readAllBytes(), UTF_8), body);
        }
    }

    private static boolean isNumeric(List<List<String>> rows, int column) {
        return rows.stream().allMatch(row -> NUMBER.matcher(row.get(column)).matches());
    }
}
