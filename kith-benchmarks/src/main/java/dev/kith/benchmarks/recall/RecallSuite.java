package dev.kith.benchmarks.recall;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Recall;
import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.DataSet;
import dev.kith.benchmarks.frame.Suite;
import dev.kith.benchmarks.frame.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The recall that targets give on real queries. Nothing is timed. Cells are such as "auto 0.95" and "share ivf". */
public final class RecallSuite implements Suite {
    private static final List<Cell> CELLS = List.of(
            new Cell(Method.auto(), 0.9),
            new Cell(Method.auto(), 0.95),
            new Cell(Method.auto(), 0.99),
            new Cell(Method.hnsw(), 0.95),
            new Cell(Method.pq(), 0.95));
    private static final double TOLERANCE = 0.01;

    private record Cell(Method method, double target) {
        String label() {
            return method + " " + target;
        }
    }

    @Override
    public void run(Bench bench) {
        List<Cell> cells =
                CELLS.stream().filter(cell -> bench.includes(cell.label())).toList();
        if (!cells.isEmpty()) {
            measure(bench, cells);
        }
        HardQueries.run(bench);
        Pruning.run(bench);
    }

    private static void measure(Bench bench, List<Cell> cells) {
        Table table = new Table(
                "Recall on unseen queries, the lower of a batch and single searches. Percentages are filters, at k = 10",
                Stream.concat(Stream.of("data set", "method", "target", "reported"), Challenge.NAMES.stream())
                        .toArray(String[]::new));
        for (DataSet set : bench.sets(DataSet.HIGH)) {
            List<Challenge> challenges = Challenge.all(set);
            for (Cell cell : cells) {
                bench.note(set.name() + ": " + cell.label());
                table.row(row(set, cell.method, cell.target, challenges));
            }
        }
        table.print();
    }

    private static Object[] row(DataSet set, Method method, double target, List<Challenge> challenges) {
        try (Index index = Index.builder().method(method).targetRecall(target).build(set.base())) {
            Recall reported = index.recall().orElseThrow();
            String name = method.isExact()
                    ? "auto: " + index.method().name()
                    : index.method().name();
            List<Object> cells = new ArrayList<>(List.of(set.name(), name, target, text(reported.value(), target)));
            for (Challenge challenge : challenges) {
                cells.add(text(Math.min(challenge.inBatch(index), challenge.oneByOne(index)), target));
            }
            return cells.toArray();
        }
    }

    static String text(double recall, double target) {
        return String.format(Locale.ROOT, recall < target - TOLERANCE ? "**%.3f, missed**" : "%.3f", recall);
    }
}
