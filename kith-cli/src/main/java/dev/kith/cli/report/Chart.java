package dev.kith.cli.report;

import java.util.List;

/** A picture for a {@link Page}. */
public abstract sealed class Chart permits Plot, Bars, HeatMap {
    static final double WIDTH = 760;

    /** The width of a typical character of a label. */
    static final double CHARACTER = 7.2;

    /** Okabe and Ito's colours, which people with colour blindness can tell apart, and then some of Paul Tol's. */
    private static final List<String> COLOURS = List.of(
            "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#332288", "#999933", "#882255",
            "#555555");

    final String title;

    Chart(String title) {
        this.title = title;
    }

    abstract void draw(Markup out);

    final void openSvg(Markup out, double height) {
        out.open(
                "svg", "viewBox", "0 0 " + WIDTH + " " + Markup.coordinate(height), "role", "img", "aria-label", title);
    }

    static String colour(int series) {
        return series < COLOURS.size() ? COLOURS.get(series) : "hsl(" + series * 137 % 360 + " 55% 45%)";
    }

    /** The room for labels that are cut to some characters. */
    static double labelWidth(List<String> labels, int longest) {
        return CHARACTER
                * Math.min(
                        longest, labels.stream().mapToInt(String::length).max().orElse(0));
    }
}
