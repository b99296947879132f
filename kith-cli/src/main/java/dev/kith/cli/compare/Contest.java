package dev.kith.cli.compare;

import dev.kith.Index;
import dev.kith.KithFile;
import dev.kith.Method;
import dev.kith.Neighbors;
import dev.kith.Query;
import dev.kith.cli.compare.Standing.Point;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Builds and measures one method after another.
 *
 * @param target the recall at which approximate methods are compared
 * @param seconds about how long each timing may take
 */
record Contest(Workload workload, Index.Builder builder, double target, double seconds) {
    /** Past these, a tree visits nearly every row and is only a slow scan. */
    private static final int MOST_KD_DIMENSIONS = 32;

    private static final int MOST_BALL_DIMENSIONS = 64;

    /** A curve goes on to this recall, unless the target is higher. */
    private static final double END_OF_CURVE = 0.99;

    private static final int EFFORT_STEP = 2;

    /** Past the target, a curve also ends once all the queries take this many allowances. */
    private static final int SLOWEST_POINT = 20;

    /** The methods that suit a workload, exact ones first. */
    static List<Method> suitable(Workload workload) {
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
                .filter(method -> dimensions <= MOST_KD_DIMENSIONS || !method.equals(Method.kdTree()))
                .filter(method -> dimensions <= MOST_BALL_DIMENSIONS || !method.equals(Method.ballTree()))
                .toList();
    }

    Standing run(Method method) throws IOException {
        long start = System.nanoTime();
        try (Index index = builder.method(method).build(workload.rows())) {
            double buildSeconds = Stopwatch.since(start);
            Stopwatch stopwatch = new Stopwatch(index, workload.queries(), seconds);
            stopwatch.warmUp(query(0));
            List<Point> curve = method.isExact() ? List.of(point(stopwatch, 0)) : curve(stopwatch);
            Point chosen = curve.stream()
                    .filter(point -> point.recall() >= target)
                    .findFirst()
                    .orElse(curve.getLast());
            Method shown = method.equals(Method.auto()) ? index.method() : method;
            return new Standing(
                    shown, buildSeconds, bytes(index), curve, chosen, stopwatch.latency(query(chosen.effort())));
        }
    }

    /** Doubles the effort along the curve, and bisects the step in which the target is first met. */
    private List<Point> curve(Stopwatch stopwatch) {
        List<Point> curve = new ArrayList<>();
        boolean isMet = false;
        for (int effort = 1; ; effort *= EFFORT_STEP) {
            Point point = point(stopwatch, effort);
            curve.add(point);
            if (!isMet && point.recall() >= target) {
                isMet = true;
                int least = leastEffort(stopwatch.index(), effort / EFFORT_STEP, effort);
                if (least < effort) {
                    curve.add(point(stopwatch, least));
                }
            }
            boolean isSlow = workload.queries().size() / point.throughput() > SLOWEST_POINT * seconds;
            if ((isMet && (isSlow || point.recall() >= END_OF_CURVE))
                    || effort >= workload.rows().size()) {
                curve.sort(Comparator.comparingInt(Point::effort));
                return curve;
            }
        }
    }

    /** Finds it to within a sixteenth. */
    private int leastEffort(Index index, int failed, int met) {
        while (met - failed > Math.max(1, met / 16)) {
            int middle = (failed + met) >>> 1;
            if (workload.recall(index.searchAll(workload.queries(), query(middle))) >= target) {
                met = middle;
            } else {
                failed = middle;
            }
        }
        return met;
    }

    private Point point(Stopwatch stopwatch, int effort) {
        List<Neighbors> found = stopwatch.index().searchAll(workload.queries(), query(effort));
        return new Point(effort, workload.recall(found), workload.quality(found), stopwatch.throughput(query(effort)));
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
