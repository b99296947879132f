package dev.kith.cli.diagnose;

import static dev.kith.cli.diagnose.Series.series;
import static dev.kith.cli.report.ResultTable.Cell.fixed;
import static dev.kith.cli.report.ResultTable.Cell.score;

import dev.kith.cli.frame.Numbers;
import dev.kith.cli.report.Axis;
import dev.kith.cli.report.Page;
import dev.kith.cli.report.Plot;
import dev.kith.cli.report.ResultTable;
import dev.kith.learn.curse.Concentration;
import dev.kith.learn.curse.Cube;
import dev.kith.learn.curse.Curse;
import dev.kith.learn.curse.Dilution;
import dev.kith.learn.curse.Tradeoff;
import java.util.List;

/** The experiments of {@code kith curse}, explained. */
final class CurseSections {
    private static final Axis DIMENSIONS = Axis.log("dimensions");

    private CurseSections() {}

    static List<Section> of(Curse curse, double edge) {
        // The cubes come first, so that a bad edge is refused before the long work.
        Section cubes = cubes(curse.cubes(edge), curse.k(), edge);
        return List.of(
                concentration(curse.concentration()),
                cubes,
                dilution(curse.dilution(), curse.k()),
                tradeoff(curse.tradeoff()));
    }

    private static Section concentration(List<Concentration> results) {
        ResultTable contrast = Series.contrastGrid("contrast", "D").whole();
        ResultTable theory = new ResultTable(
                        "theory", "D", "mean of squared distance", "2D", "its variance", "8D", "sd/mean", "in theory")
                .whole();
        for (Concentration result : results) {
            Series.addContrast(contrast, result.dimensions(), result.contrast().median());
            theory.row(
                    result.dimensions(),
                    fixed(result.squaredMean(), 1),
                    result.expectedSquaredMean(),
                    fixed(result.squaredVariance(), 1),
                    result.expectedSquaredVariance(),
                    score(result.spread()),
                    score(result.expectedSpread()));
        }
        return new Section(
                "Distances become alike",
                "Among random normal points, distances grow with the dimensions D but their spread does not, so the nearest"
                        + " point is soon almost as far as the farthest. The first table gives medians over 100 queries, and"
                        + " the second independent pairs of points beside the theory.",
                List.of(contrast, theory),
                page -> drawConcentration(page, results));
    }

    private static void drawConcentration(Page page, List<Concentration> results) {
        Plot distances = Series.distancePlot();
        int step = Math.ceilDiv(results.size(), 3);
        for (int i = (results.size() - 1) % step; i < results.size(); i += step) {
            Series.addDistances(
                    distances,
                    "D = " + results.get(i).dimensions(),
                    results.get(i).contrast());
        }
        double[] dimensions = series(results, Concentration::dimensions);
        page.chart(distances, "The narrower the peak, the less it matters which point is the nearest.")
                .chart(
                        new Plot("The spread of distances", DIMENSIONS, Axis.log("sd / mean"))
                                .line("measured", dimensions, series(results, Concentration::spread))
                                .dashed("theory", dimensions, series(results, Concentration::expectedSpread)),
                        "It falls as 1 / √(2D): a hundred times the columns leave a tenth of the spread.");
    }

    private static Section cubes(List<Cube> cubes, int k, double edge) {
        ResultTable grid = new ResultTable("cube", "D", "edge for 1%", "edge for 10%", "rows needed").whole();
        cubes.forEach(cube -> grid.row(
                cube.dimensions(),
                score(cube.edgeForOnePercent()),
                score(cube.edgeForTenPercent()),
                cube.rowsNeeded()));
        double[] dimensions = series(cubes, Cube::dimensions);
        return new Section(
                "Neighbourhoods stop being local",
                "In the unit cube, a smaller cube that holds a share r of the points has the edge r^(1/D). The rows needed are"
                        + " those that keep " + k + " in a cube of edge " + Numbers.rounded(edge, 6) + ".",
                List.of(grid),
                page -> page.chart(
                        new Plot(
                                        "The edge of a neighbourhood",
                                        DIMENSIONS,
                                        Axis.linear("share of each column's range")
                                                .range(0, 1))
                                .line("1% of the points", dimensions, series(cubes, Cube::edgeForOnePercent))
                                .line("10% of the points", dimensions, series(cubes, Cube::edgeForTenPercent)),
                        "Near 1, even the nearest points come from all over the range of every column."));
    }

    private static Section dilution(List<Dilution> results, int k) {
        ResultTable grid = new ResultTable("noise", "noise columns", "accuracy").whole();
        results.forEach(result -> grid.row(result.noiseColumns(), score(result.accuracy())));
        return new Section(
                "Noise drowns the signal",
                "One column tells two classes apart, and the others are noise. The best possible accuracy is always "
                        + Dilution.BEST_ACCURACY + ", but " + k + " neighbours by all columns get ever less of it.",
                List.of(grid),
                page -> page.chart(
                        new Plot(
                                        "Accuracy as noise is added",
                                        Axis.log("columns, of which one is real"),
                                        Axis.linear("accuracy").range(0.45, 1))
                                .line(
                                        "",
                                        series(results, result -> result.noiseColumns() + 1),
                                        series(results, Dilution::accuracy))
                                .markY("the best possible", Dilution.BEST_ACCURACY)
                                .markY("guessing", 0.5),
                        "Dropping the noise columns would undo all of the loss, which is what kith diagnose --target tries."));
    }

    private static Section tradeoff(List<Tradeoff> results) {
        ResultTable grid = new ResultTable("tradeoff", "case", "bias^2", "variance", "sigma^2/k", "error").whole();
        for (Tradeoff result : results) {
            grid.row(
                    "D=" + result.dimensions() + " k=" + result.k(),
                    score(result.squaredBias()),
                    score(result.variance()),
                    score(result.noiseTerm()),
                    score(result.error()));
        }
        return new Section(
                "No k escapes both bias and variance",
                "The neighbours predict a wave along the first column, from targets with noise of sigma = "
                        + Tradeoff.SIGMA
                        + ". Averaging k of them cuts the variance to sigma^2/k, but reaches farther, which adds bias. In many"
                        + " dimensions even the nearest is far.",
                List.of(grid),
                page -> drawTradeoff(page, results));
    }

    private static void drawTradeoff(Page page, List<Tradeoff> results) {
        List<Integer> dimensions =
                results.stream().map(Tradeoff::dimensions).distinct().toList();
        // In very few dimensions the bias is too small to see, and in very many it hides the variance.
        int middle = dimensions.get((dimensions.size() - 1) / 2);
        List<Tradeoff> shown = inDimensions(results, middle);
        double[] ks = series(shown, Tradeoff::k);
        Plot errors = new Plot("The error in each dimension", Axis.log("k"), Axis.linear("mean squared error"));
        for (int dimension : dimensions) {
            errors.line("D = " + dimension, ks, series(inDimensions(results, dimension), Tradeoff::error));
        }
        page.chart(
                        new Plot(
                                        "Bias and variance for D = " + middle,
                                        Axis.log("k"),
                                        Axis.linear("mean squared error"))
                                .line("bias²", ks, series(shown, Tradeoff::squaredBias))
                                .line("variance", ks, series(shown, Tradeoff::variance))
                                .line("their sum", ks, series(shown, Tradeoff::error))
                                .dashed("σ²/k", ks, series(shown, Tradeoff::noiseTerm)),
                        "The best k is where the sum is lowest.")
                .chart(errors, "At 0.5 the neighbours do no better than always guessing the mean.");
    }

    private static List<Tradeoff> inDimensions(List<Tradeoff> results, int dimensions) {
        return results.stream()
                .filter(result -> result.dimensions() == dimensions)
                .toList();
    }
}
