package dev.kith.benchmarks.wide;

import static dev.kith.benchmarks.frame.Figures.checkAgreement;
import static dev.kith.benchmarks.frame.Table.ratio;
import static java.util.Comparator.comparingDouble;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Precision;
import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.Figures;
import dev.kith.benchmarks.frame.Suite;
import dev.kith.benchmarks.frame.Table;
import dev.kith.benchmarks.frame.Timed;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Times {@code auto} beside the best Python peer and Kith's best exact method in every cell, and lists the worst first. */
public final class WideSuite implements Suite {
    private static final double SECONDS = 0.15;

    /** Above this, building the methods that auto passed over would take most of the suite's time. */
    private static final int MAX_ROWS_FOR_ALL_METHODS = 1_000_000;

    /** The peers rank float rows by norms and products, so they misplace a few rows near a tie or a radius. */
    private static final double TOLERANCE = 1e-3;

    /** How far {@code auto} may trail the best method before that is as bad as being level with the peer. */
    private static final double AUTO_MARGIN = 1.3;

    private record Time(String of, double seconds) {}

    private record Outcome(Cell cell, Time auto, Time peer, double gainWithBuild, Time best) {
        double gain() {
            return peer.seconds / auto.seconds;
        }

        double regret() {
            return auto.seconds / best.seconds;
        }

        /** Below 1 where a target is missed. Where auto has chosen well, only the peer counts. */
        double standing() {
            double againstPeer = Math.min(gain(), gainWithBuild);
            return regret() > AUTO_MARGIN ? Math.min(againstPeer, AUTO_MARGIN / regret()) : againstPeer;
        }
    }

    @Override
    public void run(Bench bench) throws IOException {
        List<Cell> cells = Cell.all();
        // All cells, even under --only, so that every call site has seen every metric and method before any is timed.
        for (Cell cell : cells) {
            Workload work = new Workload(cell.miniature());
            for (Method method : methods(cell)) {
                try (Index index = work.prepare(method, bench.scratch())) {
                    work.runFirst(index, work.queries.size());
                }
            }
        }
        List<Outcome> outcomes = new ArrayList<>();
        try (PythonPeer python = new PythonPeer(bench.scratch())) {
            for (Cell cell : cells) {
                if (bench.includes(cell.toString())) {
                    Workload work = new Workload(cell);
                    Figures peers = bench.peer("wide " + cell + " " + cell.queries(), () -> python.measure(work));
                    Outcome outcome = measure(work, peers, bench.scratch());
                    bench.note(cell + ": " + ratio(outcome.gain(), 1));
                    outcomes.add(outcome);
                }
            }
        } finally {
            print(outcomes);
        }
    }

    private static List<Method> methods(Cell cell) {
        return Stream.of(Method.scan(), Method.kdTree(), Method.ballTree())
                .filter(method -> method.supports(cell.metric()))
                .filter(method -> cell.shape() != Shape.WORDS || method.equals(Method.scan()))
                .filter(method -> cell.precision() != Precision.BIT || !method.equals(Method.kdTree()))
                .toList();
    }

    private static Outcome measure(Workload work, Figures peers, Path scratch) throws IOException {
        Timed<Double> search;
        Time auto;
        try (Index index = work.prepare(Method.auto(), scratch)) {
            search = Timed.best(SECONDS, () -> work.run(index));
            auto = new Time(index.method().name(), search.seconds());
        }
        checkAgreement("the checksum of " + work.cell, search.result(), peers.get("checksum"), TOLERANCE);
        Index.Builder oneOff = work.builder(Method.auto()).expectedQueries(work.searches());
        double whole =
                Timed.best(SECONDS, () -> work.run(oneOff.build(work.rows))).seconds();

        Time best = auto;
        for (Method method : methods(work.cell)) {
            if (method.name().equals(auto.of) || work.rows.size() > MAX_ROWS_FOR_ALL_METHODS) {
                continue;
            }
            try (Index index = work.prepare(method, scratch)) {
                if (!isHopeless(work, index, auto.seconds)) {
                    Timed<Double> other = Timed.best(SECONDS, () -> work.run(index));
                    checkAgreement(
                            "the checksum of " + method + " on " + work.cell, other.result(), search.result(), 0);
                    best = other.seconds() < best.seconds ? new Time(method.name(), other.seconds()) : best;
                }
            }
        }
        Time peer = PythonPeer.NAMES.stream()
                .filter(name -> peers.has(name + " search"))
                .map(name -> new Time(name, peers.get(name + " search")))
                .min(comparingDouble(Time::seconds))
                .orElseThrow();
        return new Outcome(work.cell, auto, peer, peers.get("whole") / whole, best);
    }

    /** Whether a part of the work already takes much longer than all of it should, so that the rest need not be run. */
    private static boolean isHopeless(Workload work, Index index, double limit) {
        for (int part = 8; part <= work.queries.size(); part *= 3) {
            int count = part;
            double seconds = Timed.bestOf(2, () -> work.runFirst(index, count)).seconds();
            // Larger batches may cost less a query, but not 30 times less.
            if (seconds > 2 * limit || seconds * work.searches() / count > 30 * limit) {
                return true;
            }
        }
        return false;
    }

    private static void print(List<Outcome> outcomes) {
        Table table = new Table(
                "Untuned inputs, the worst first",
                "cell",
                "auto chose",
                "ms",
                "fastest peer",
                "its ms",
                "ratio",
                "ratio with builds",
                "best method",
                "auto's time over best");
        outcomes.sort(comparingDouble(Outcome::standing));
        for (Outcome row : outcomes) {
            table.row(
                    row.cell,
                    row.auto.of,
                    row.auto.seconds * 1e3,
                    row.peer.of,
                    row.peer.seconds * 1e3,
                    ratio(row.gain(), 1),
                    ratio(row.gainWithBuild, 1),
                    row.best.of,
                    ratio(row.regret(), 1));
        }
        table.print();
    }
}
