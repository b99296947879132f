package dev.kith.learn.compare;

import dev.kith.Index;
import dev.kith.KithFile;
import dev.kith.Method;
import dev.kith.Neighbors;
import dev.kith.Query;
import dev.kith.internal.plan.EffortSearch;
import dev.kith.learn.compare.MethodResult.Point;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * Builds and measures one search method after another, on the same workload.
 *
 * {@snippet :
 * SearchWorkload workload = SearchWorkload.of(rows, queries, 10, Index.builder());
 * MethodComparison comparison = new MethodComparison(workload, Index.builder(), 0.95);
 * for (Method method : comparison.suitable()) {
 *     System.out.println(method + " " + comparison.run(method).chosen().throughput());
 * }
 * }
 *
 * @param workload what each method is asked
 * @param builder gives each index its threads, seed and progress
 * @param target the recall at which approximate methods are compared
 */
public record MethodComparison(SearchWorkload workload, Index.Builder builder, double target) {
    /** A timing takes longer on more data, where it is small beside the builds. */
    private static final double SECONDS_PER_NUMBER = 1e-7;

    private static final double MIN_TIMING_SECONDS = 0.02;
    private static final double MAX_TIMING_SECONDS = 0.15;

    /** The least effort is found to within this factor. */
    private static final double EFFORT_TOLERANCE = 1 + 1.0 / 16;

    /** Past these, a tree visits nearly every row and is only a slow scan. */
    private static final int MAX_KD_DIMENSIONS = 32;

    private static final int MAX_BALL_DIMENSIONS = 64;

    /** A curve goes on to this recall, unless the target is higher. */
    private static final double END_OF_CURVE = 0.99;

    private static final int EFFORT_STEP = 2;

    /** Past the target, a curve also ends once all the queries take this many allowances. */
    private static final int SLOWEST_POINT = 20;

    /** The methods that suit the workload, exact ones first. */
    public List<Method> suitable() {
        int dimensions = workload.rows().dimensions();
        return Stream.of(
                        Method.scan(),
                        Method.kdTree(),
                        Method.ballTree(),
                        Method.ivf(),
                        Method.hnsw(),
                        Method.pq(),
                        Method.lsh())
                .filter(method -> method.supports(workload.metric()))
                .filter(method -> dimensions <= MAX_KD_DIMENSIONS || !method.equals(Method.kdTree()))
                .filter(method -> dimensions <= MAX_BALL_DIMENSIONS || !method.equals(Method.ballTree()))
                .toList();
    }

    /**
     * Builds a method's index, measures it and frees it.
     *
     * @throws IllegalArgumentException if the method does not support the workload's metric
     */
    public MethodResult run(Method method) throws IOException {
        long start = System.nanoTime();
        try (Index index = builder.metric(workload.metric()).method(method).build(workload.rows())) {
            double buildSeconds = SearchTimer.since(start);
            SearchTimer timer = new SearchTimer(index, workload.queries(), seconds());
            timer.warmUp(query(0));
            List<Point> curve = method.isExact() ? List.of(point(timer, 0)) : curve(timer);
            Point chosen = curve.stream()
                    .filter(point -> point.recall() >= target)
                    .findFirst()
                    .orElse(curve.getLast());
            Method shown = method.equals(Method.auto()) ? index.method() : method;
            return new MethodResult(
                    shown, buildSeconds, bytes(index), curve, chosen, timer.latency(query(chosen.effort())));
        }
    }

    /** Doubles the effort along the curve, and bisects the step in which the target is first met. */
    private List<Point> curve(SearchTimer timer) {
        List<Point> curve = new ArrayList<>();
        boolean isMet = false;
        for (int effort = 1; ; effort *= EFFORT_STEP) {
            Point point = point(timer, effort);
            curve.add(point);
            if (!isMet && point.recall() >= target) {
                isMet = true;
                int least = leastEffort(timer.index(), effort / EFFORT_STEP, effort);
                if (least < effort) {
                    curve.add(point(timer, least));
                }
            }
            boolean isSlow = workload.queries().size() / point.throughput() > SLOWEST_POINT * seconds();
            if ((isMet && (isSlow || point.recall() >= END_OF_CURVE))
                    || effort >= workload.rows().size()) {
                curve.sort(Comparator.comparingInt(Point::effort));
                return curve;
            }
        }
    }

    private int leastEffort(Index index, int failed, int met) {
        IntFunction<EffortSearch.Outcome> trial =
                effort -> effort >= met || workload.recall(index.searchAll(workload.queries(), query(effort))) >= target
                        ? EffortSearch.Outcome.MET
                        : EffortSearch.Outcome.MISSED;
        return EffortSearch.least(failed + 1, met, EFFORT_TOLERANCE, trial).orElse(met);
    }

    private Point point(SearchTimer timer, int effort) {
        List<Neighbors> found = timer.index().searchAll(workload.queries(), query(effort));
        return new Point(effort, workload.recall(found), workload.quality(found), timer.throughput(query(effort)));
    }

    /** About how long each timing may take. */
    private double seconds() {
        double numbers = (double) workload.rows().size() * workload.rows().dimensions();
        return Math.clamp(SECONDS_PER_NUMBER * numbers, MIN_TIMING_SECONDS, MAX_TIMING_SECONDS);
    }

    private Query query(int effort) {
        Query query = Query.nearest(workload.k());
        return effort == 0 ? query : query.effort(effort);
    }

    private static long bytes(Index index) throws IOException {
        long[] bytes = {0};
        KithFile.create(KithFile.INDEX).put(index).write(new OutputStream() {
            @Override
            public void write(int value) {
                bytes[0]++;
            }

            @Override
            public void write(byte[] values, int from, int count) {
                bytes[0] += count;
            }
        });
        return bytes[0];
    }
}
