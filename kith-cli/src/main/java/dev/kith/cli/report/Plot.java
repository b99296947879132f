package dev.kith.cli.report;

import dev.kith.cli.report.PlotLayer.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Lines, points and areas over two axes, drawn in the order that they are added. Those with the same name share a
 * colour and an entry in the legend, and an empty name has no entry. Values that are not finite are left out.
 */
public final class Plot extends Chart {
    private static final double HEIGHT = 400;
    private static final double LEFT = 84;
    private static final double RIGHT = WIDTH - 24;
    private static final double TOP = 10;
    private static final double BOTTOM = HEIGHT - 52;
    private static final int LONGEST_LABEL = 48;

    private final Axis xAxis;
    private final Axis yAxis;
    private final List<PlotLayer> layers = new ArrayList<>();
    private final List<Mark> xMarks = new ArrayList<>();
    private final List<Mark> yMarks = new ArrayList<>();

    private record Mark(String label, double value) {}

    /** An empty plot. */
    public Plot(String title, Axis x, Axis y) {
        super(title);
        this.xAxis = x;
        this.yAxis = y;
    }

    /** Adds a line through points. */
    public Plot line(String name, double[] xs, double[] ys) {
        return add(Kind.LINE, name, xs, ys);
    }

    /** Adds a dashed line, as for a theory or a baseline. */
    public Plot dashed(String name, double[] xs, double[] ys) {
        return add(Kind.DASHED, name, xs, ys);
    }

    /** Adds scattered points. Pass a sample of at most a few thousand. */
    public Plot points(String name, double[] xs, double[] ys) {
        return add(Kind.POINTS, name, xs, ys);
    }

    /** Shades between two curves, as for the spread around the line of the same name. */
    public Plot band(String name, double[] xs, double[] lows, double[] highs) {
        return add(Kind.BAND, name, thereAndBack(xs, xs), thereAndBack(lows, highs));
    }

    /** Adds a histogram, which has one more edge than it has heights. Several may overlap. */
    public Plot histogram(String name, double[] edges, double[] heights) {
        int corners = 2 * edges.length;
        double[] xs = IntStream.range(0, corners).mapToDouble(i -> edges[i / 2]).toArray();
        double[] ys = IntStream.range(0, corners)
                .mapToDouble(i -> i == 0 || i == corners - 1 ? 0 : heights[(i - 1) / 2])
                .toArray();
        return add(Kind.HISTOGRAM, name, xs, ys);
    }

    /** Tints a grid: {@code classes[j][i]}, an index into the names, lies after edge i of x and edge j of y. */
    public Plot regions(List<String> names, double[] xEdges, double[] yEdges, int[][] classes) {
        for (int tint = 0; tint < names.size(); tint++) {
            DoubleStream.Builder xs = DoubleStream.builder();
            DoubleStream.Builder ys = DoubleStream.builder();
            for (int j = 0; j < classes.length; j++) {
                for (int from = 0, to = 1; to <= classes[j].length; to++) {
                    if (to == classes[j].length || classes[j][to] != classes[j][from]) {
                        if (classes[j][from] == tint) {
                            xs.add(xEdges[from]).add(xEdges[to]);
                            ys.add(yEdges[j]).add(yEdges[j + 1]);
                        }
                        from = to;
                    }
                }
            }
            add(Kind.CELLS, names.get(tint), xs.build().toArray(), ys.build().toArray());
        }
        return this;
    }

    /** Adds a labelled vertical line. */
    public Plot markX(String label, double x) {
        xMarks.add(new Mark(label, x));
        return this;
    }

    /** Adds a labelled horizontal line. */
    public Plot markY(String label, double y) {
        yMarks.add(new Mark(label, y));
        return this;
    }

    @Override
    void draw(Markup out) {
        AxisScale x =
                AxisScale.fit(xAxis, values(layers.stream().map(PlotLayer::xs).toList(), xMarks), LEFT, RIGHT);
        AxisScale y =
                AxisScale.fit(yAxis, values(layers.stream().map(PlotLayer::ys).toList(), yMarks), BOTTOM, TOP);
        List<String> names = layers.stream().map(PlotLayer::name).distinct().toList();
        drawLegend(out, names);
        openSvg(out, HEIGHT);
        drawAxes(out, x, y);
        // An inner svg clips what lies outside a fixed range; its slack keeps markers on the edge whole.
        double width = RIGHT - LEFT + 10;
        double height = BOTTOM - TOP + 10;
        String box = (LEFT - 5) + " " + (TOP - 5) + " " + width + " " + height;
        out.open("svg", "x", LEFT - 5, "y", TOP - 5, "width", width, "height", height, "viewBox", box);
        layers.forEach(layer -> layer.draw(out, x, y, colour(names.indexOf(layer.name()))));
        out.close("svg");
        drawMarks(out, x, y);
        out.close("svg");
    }

    private static void drawLegend(Markup out, List<String> names) {
        out.open("div", "class", "legend");
        for (int series = 0; series < names.size(); series++) {
            if (!names.get(series).isEmpty()) {
                out.open("span").element("i", "", "style", "background:" + colour(series));
                out.text(names.get(series)).close("span");
            }
        }
        out.close("div");
    }

    private static void drawAxes(Markup out, AxisScale x, AxisScale y) {
        for (double tick : x.ticks()) {
            rule(out, "grid", x.pixel(tick), TOP, x.pixel(tick), BOTTOM);
            out.element("text", AxisScale.label(tick), "x", x.pixel(tick), "y", BOTTOM + 16, "class", "middle");
        }
        for (double tick : y.ticks()) {
            rule(out, "grid", LEFT, y.pixel(tick), RIGHT, y.pixel(tick));
            out.element("text", AxisScale.label(tick), "x", LEFT - 8, "y", y.pixel(tick), "class", "end");
        }
        rule(out, "axis", LEFT, BOTTOM, RIGHT, BOTTOM);
        rule(out, "axis", LEFT, TOP, LEFT, BOTTOM);
        out.label(x.axis().label, 2 * LONGEST_LABEL, "x", (LEFT + RIGHT) / 2, "y", HEIGHT - 10, "class", "name");
        out.label(y.axis().label, LONGEST_LABEL, "x", -(TOP + BOTTOM) / 2, "y", 9, "class", "name upright");
    }

    private void drawMarks(Markup out, AxisScale x, AxisScale y) {
        for (int i = 0; i < xMarks.size(); i++) {
            Mark mark = xMarks.get(i);
            if (x.covers(mark.value)) {
                double at = x.pixel(mark.value);
                boolean onLeft = at < (LEFT + RIGHT) / 2;
                rule(out, "mark", at, TOP, at, BOTTOM);
                String style = onLeft ? "note" : "note end";
                out.label(
                        mark.label, LONGEST_LABEL, "x", at + (onLeft ? 6 : -6), "y", TOP + 10 + 16 * i, "class", style);
            }
        }
        for (Mark mark : yMarks) {
            if (y.covers(mark.value)) {
                double at = y.pixel(mark.value);
                rule(out, "mark", LEFT, at, RIGHT, at);
                out.label(mark.label, LONGEST_LABEL, "x", RIGHT - 4, "y", at - 10, "class", "note end");
            }
        }
    }

    private Plot add(Kind kind, String name, double[] xs, double[] ys) {
        layers.add(new PlotLayer(kind, name, xs.clone(), ys.clone()));
        return this;
    }

    private static void rule(Markup out, String style, double x1, double y1, double x2, double y2) {
        out.shape("line", "", "class", style, "x1", x1, "y1", y1, "x2", x2, "y2", y2);
    }

    private static DoubleStream values(List<double[]> series, List<Mark> marks) {
        return DoubleStream.concat(
                series.stream().flatMapToDouble(DoubleStream::of),
                marks.stream().mapToDouble(Mark::value));
    }

    private static double[] thereAndBack(double[] there, double[] back) {
        DoubleStream reversed = IntStream.rangeClosed(1, back.length).mapToDouble(i -> back[back.length - i]);
        return DoubleStream.concat(DoubleStream.of(there), reversed).toArray();
    }
}
