package dev.kith.cli.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;

/** Horizontal bars from zero, each with a label before it and its value after it. */
public final class Bars extends Chart {
    private static final double ROW = 26;
    private static final int LONGEST_LABEL = 36;

    private final List<Bar> bars = new ArrayList<>();

    private record Bar(String label, double value, String text, boolean highlighted) {}

    /** An empty chart. The title names the unit. */
    public Bars(String title) {
        super(title);
    }

    /** Adds a bar, with its value as it should be read, such as "12 ms". */
    public Bars bar(String label, double value, String text) {
        return bar(label, value, text, false);
    }

    /** Adds a bar that may stand out from the others. */
    public Bars bar(String label, double value, String text, boolean highlighted) {
        bars.add(new Bar(label, Double.isFinite(value) ? value : 0, text, highlighted));
        return this;
    }

    @Override
    void draw(Markup out) {
        double left = labelWidth(bars.stream().map(Bar::label).toList(), LONGEST_LABEL) + 8;
        double right = WIDTH - labelWidth(bars.stream().map(Bar::text).toList(), LONGEST_LABEL) - 8;
        DoubleStream values =
                DoubleStream.concat(DoubleStream.of(0), bars.stream().mapToDouble(Bar::value));
        AxisScale x = AxisScale.fit(Axis.linear(""), values, left, right);
        openSvg(out, ROW * bars.size());
        double middle = ROW / 2;
        for (Bar bar : bars) {
            double from = x.pixel(Math.min(0, bar.value));
            double to = x.pixel(Math.max(0, bar.value));
            String fill = colour(bar.highlighted ? 1 : 0);
            out.label(bar.label, LONGEST_LABEL, "x", left, "y", middle, "class", "end");
            out.shape("rect", "", "x", from, "y", middle - 9, "width", to - from, "height", 18, "rx", 2, "fill", fill);
            out.label(bar.text, LONGEST_LABEL, "x", to + 6, "y", middle);
            middle += ROW;
        }
        out.close("svg");
    }
}
