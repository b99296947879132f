package dev.kith.cli.report;

import dev.kith.cli.frame.Numbers;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One thing drawn in a {@link Plot}, in the colour of its name. */
record PlotLayer(Kind kind, String name, double[] xs, double[] ys) {
    /** Beyond this many points, markers shrink and lose their tooltips. */
    private static final int FEW = 60;

    enum Kind {
        /** Cells, each given by two opposite corners. */
        CELLS,
        /** A closed outline. */
        BAND,
        HISTOGRAM,
        LINE,
        DASHED,
        POINTS
    }

    PlotLayer {
        if (xs.length != ys.length) {
            throw new IllegalArgumentException(name + " has " + xs.length + " x values but " + ys.length + " y values");
        }
    }

    void draw(Markup out, AxisScale x, AxisScale y, String colour) {
        int[] shown = IntStream.range(0, xs.length)
                .filter(i -> x.axis().shows(xs[i]) && y.axis().shows(ys[i]))
                .toArray();
        switch (kind) {
            case CELLS -> out.shape("path", name, "class", "cells", "fill", colour, "d", cells(x, y));
            case BAND -> out.shape("polygon", "", "class", "band", "fill", colour, "points", outline(shown, x, y));
            case HISTOGRAM ->
                out.shape(
                        "polygon",
                        name,
                        "class",
                        "area",
                        "fill",
                        colour,
                        "stroke",
                        colour,
                        "points",
                        outline(shown, x, y));
            case DASHED ->
                out.shape("polyline", name, "class", "dashed", "stroke", colour, "points", outline(shown, x, y));
            case LINE -> {
                out.shape("polyline", name, "stroke", colour, "points", outline(shown, x, y));
                if (shown.length <= FEW) {
                    markers(out, shown, x, y, colour, 3.5);
                }
            }
            case POINTS -> markers(out, shown, x, y, colour, shown.length <= FEW ? 4.5 : 2.8);
        }
    }

    private void markers(Markup out, int[] shown, AxisScale x, AxisScale y, String colour, double radius) {
        out.open("g", "fill", colour, "class", "markers");
        for (int i : shown) {
            String tooltip = shown.length > FEW
                    ? ""
                    : (name + " (" + Numbers.rounded(xs[i], 4) + ", " + Numbers.rounded(ys[i], 4) + ")").strip();
            out.shape("circle", tooltip, "cx", x.pixel(xs[i]), "cy", y.pixel(ys[i]), "r", radius);
        }
        out.close("g");
    }

    private String outline(int[] shown, AxisScale x, AxisScale y) {
        return IntStream.of(shown).mapToObj(i -> point(x, i, y, i)).collect(Collectors.joining(" "));
    }

    private String cells(AxisScale x, AxisScale y) {
        StringBuilder path = new StringBuilder();
        for (int i = 0; i < xs.length; i += 2) {
            path.append('M').append(point(x, i, y, i)).append(' ').append(point(x, i + 1, y, i));
            path.append(' ').append(point(x, i + 1, y, i + 1)).append(' ').append(point(x, i, y, i + 1));
            path.append('z');
        }
        return path.toString();
    }

    private String point(AxisScale x, int xAt, AxisScale y, int yAt) {
        return Markup.coordinate(x.pixel(xs[xAt])) + "," + Markup.coordinate(y.pixel(ys[yAt]));
    }
}
