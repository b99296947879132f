package dev.kith.cli.report;

import dev.kith.cli.frame.Numbers;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** A grid of numbers, such as a confusion matrix, in which larger ones are darker. */
public final class HeatMap extends Chart {
    private static final int LONGEST_LABEL = 22;
    private static final double NAME = 28;

    /** A smaller cell shows its number only as a tooltip. */
    private static final double ROOMY = 30;

    private final Side rows;
    private final Side columns;
    private final double[][] values;

    /** What the rows or the columns stand for, such as "true class", and the label of each. */
    public record Side(String name, List<String> labels) {}

    /** A grid of {@code values[row][column]}. More than about 40 labels on a side are hard to read. */
    public HeatMap(String title, Side rows, Side columns, double[][] values) {
        super(title);
        this.rows = rows;
        this.columns = columns;
        this.values = values;
    }

    @Override
    void draw(Markup out) {
        double labels = NAME + labelWidth(rows.labels, LONGEST_LABEL) + 8;
        double width = Math.min(90, (WIDTH - labels - NAME) / columns.labels.size());
        double height = Math.clamp(width, 14, 40);
        double left = labels + (WIDTH - labels - width * columns.labels.size()) / 2;
        double columnLabel = labelWidth(columns.labels, LONGEST_LABEL);
        boolean upright = columnLabel > width;
        double top = NAME + (upright ? columnLabel : 14) + 8;
        double bottom = top + height * rows.labels.size();
        openSvg(out, bottom + 4);
        out.label(columns.name, 60, "x", left + width * columns.labels.size() / 2, "y", 10, "class", "name");
        out.label(rows.name, 30, "x", -(top + bottom) / 2, "y", left - labels + 9, "class", "name upright");
        for (int column = 0; column < columns.labels.size(); column++) {
            double x = left + width * (column + 0.5);
            Object[] place = upright
                    ? new Object[] {"x", 6 - top, "y", x, "class", "upright"}
                    : new Object[] {"x", x, "y", top - 12, "class", "middle"};
            out.label(columns.labels.get(column), LONGEST_LABEL, place);
        }
        for (int row = 0; row < rows.labels.size(); row++) {
            out.label(
                    rows.labels.get(row),
                    LONGEST_LABEL,
                    "x",
                    left - 8,
                    "y",
                    top + height * (row + 0.5),
                    "class",
                    "end");
        }
        drawCells(out, left, top, width, height);
        out.close("svg");
    }

    private void drawCells(Markup out, double left, double top, double width, double height) {
        double largest = Stream.of(values)
                .flatMapToDouble(DoubleStream::of)
                .filter(Double::isFinite)
                .reduce(Double.MIN_NORMAL, Math::max);
        for (int row = 0; row < values.length; row++) {
            for (int column = 0; column < values[row].length; column++) {
                double value = values[row][column];
                // The root keeps a few mistakes visible beside many right answers.
                double shade = value > 0 ? Math.sqrt(Math.min(1, value / largest)) : 0;
                String fill = "hsl(203 75% " + Math.round(96 - 68 * shade) + "%)";
                String text = Numbers.rounded(value, 3);
                String tooltip = rows.labels.get(row) + " → " + columns.labels.get(column) + ": " + text;
                double x = left + width * column;
                double y = top + height * row;
                out.shape("rect", tooltip, "x", x, "y", y, "width", width - 1, "height", height - 1, "fill", fill);
                if (width >= ROOMY) {
                    String style = shade > 0.7 ? "middle light" : "middle";
                    out.element("text", text, "x", x + width / 2, "y", y + height / 2, "class", style);
                }
            }
        }
    }
}
