package dev.kith.benchmarks.approximate;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.kith.benchmarks.approximate.Results.Point;
import java.awt.Color;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.knowm.xchart.BitmapEncoder;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYChartBuilder;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.lines.SeriesLines;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** Draws speed against recall: a row for each data set, with batches on the left and single queries on the right. */
final class RecallPlot {
    private static final Map<String, Integer> COLOURS = Map.of(
            "targetRecall",
            0xD55E00,
            "hnsw",
            0x0072B2,
            "ivf",
            0x009E73,
            "pq",
            0xCC79A7,
            "SymphonyQG",
            0xE69F00,
            "FastScan",
            0x8C510A,
            "hnswlib",
            0x000000);

    private RecallPlot() {}

    static void save(List<Point> points, Path file) throws IOException {
        List<XYChart> charts = new ArrayList<>();
        List<Point> shown = points.stream()
                .filter(point -> point.goal().k() == Goal.USUAL.k() && COLOURS.containsKey(point.contender()))
                .sorted(Comparator.comparingDouble(point -> point.goal().recall()))
                .toList();
        grouped(shown, Point::set).forEach((set, ofSet) -> {
            charts.add(chart(set + ", batch", ofSet, Point::batch));
            charts.add(chart(set + ", one query per call", ofSet, Point::single));
        });
        BitmapEncoder.saveBitmap(charts, charts.size() / 2, 2, file.toString(), BitmapEncoder.BitmapFormat.PNG);
    }

    private static XYChart chart(String title, List<Point> points, ToDoubleFunction<Point> rate) {
        XYChart chart = new XYChartBuilder()
                .width(620)
                .height(360)
                .title(title)
                .xAxisTitle("recall at k = 10")
                .yAxisTitle("queries a second")
                .build();
        chart.getStyler()
                .setYAxisLogarithmic(true)
                .setYAxisDecimalPattern("#,###")
                .setXAxisMin(0.89)
                .setXAxisMax(1.0)
                .setChartBackgroundColor(Color.WHITE);
        grouped(points, Point::contender).forEach((contender, curve) -> {
            boolean isKith = !Results.NATIVE_PEERS.contains(contender);
            Color colour = new Color(COLOURS.getOrDefault(contender, 0));
            XYSeries series = chart.addSeries(
                    isKith ? "Kith " + contender : contender,
                    curve.stream().mapToDouble(Point::recall).toArray(),
                    curve.stream().mapToDouble(rate).toArray());
            series.setMarker(isKith ? SeriesMarkers.CIRCLE : SeriesMarkers.CROSS);
            series.setMarkerColor(colour);
            series.setLineColor(colour);
            series.setLineStyle(isKith ? SeriesLines.SOLID : SeriesLines.DASH_DASH);
        });
        return chart;
    }

    private static Map<String, List<Point>> grouped(List<Point> points, Function<Point, String> key) {
        return points.stream().collect(groupingBy(key, LinkedHashMap::new, toList()));
    }
}
