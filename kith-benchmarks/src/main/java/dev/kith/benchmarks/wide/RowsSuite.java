package dev.kith.benchmarks.wide;

import static dev.kith.benchmarks.frame.Figures.checkAgreement;
import static dev.kith.benchmarks.frame.Table.ratio;

import dev.kith.Index;
import dev.kith.Metric;
import dev.kith.Precision;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.Command;
import dev.kith.benchmarks.frame.DataSet;
import dev.kith.benchmarks.frame.Figures;
import dev.kith.benchmarks.frame.Folders;
import dev.kith.benchmarks.frame.Searches;
import dev.kith.benchmarks.frame.Suite;
import dev.kith.benchmarks.frame.Table;
import dev.kith.benchmarks.frame.Timed;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;

/** Exact search of bits, sparse rows and mixed rows beside their peers, and of bytes and Mahalanobis beside plain rows. */
public final class RowsSuite implements Suite {
    private static final int K = 10;
    private static final int QUERIES = 500;
    private static final int SINGLE_QUERIES = 50;
    private static final double SECONDS = 2;
    private static final int BITS = 256;

    /** The Python peers compute in floats. */
    private static final double TOLERANCE = 1e-5;

    private final Table table = new Table(
            "Exact search of other rows and metrics, k = 10, queries a second on one thread",
            "rows",
            "against",
            "its batch",
            "Kith, batch",
            "ratio",
            "its single",
            "Kith, single",
            "ratio",
            "Kith's build on all cores, s");

    @Override
    public void run(Bench bench) throws IOException {
        if (bench.includes("bits")) {
            bits(bench);
        }
        if (bench.includes("tfidf")) {
            tfidf(bench);
        }
        if (bench.includes("gower")) {
            gower(bench);
        }
        if (bench.includes("mahalanobis")) {
            mahalanobis(4);
            mahalanobis(32);
        }
        if (bench.includes("bytes")) {
            bench.sets(List.of("sift-128")).forEach(this::bytes);
        }
        table.print();
    }

    private void bits(Bench bench) throws IOException {
        Path faiss = Folders.PEERS.resolve("binary_flat");
        if (!Files.exists(faiss)) {
            bench.note("leaving out bits, since " + faiss + " is missing: see peers/binary_flat.cpp");
            return;
        }
        byte[] bytes = new byte[(1_000_000 + QUERIES) * (BITS / Byte.SIZE)];
        new SplittableRandom(7).nextBytes(bytes);
        Path file = Files.write(bench.scratch().resolve("bits"), bytes);
        Figures peer = bench.peer(
                "rows bits", Command.of(faiss, file, BITS, QUERIES, K).oneThread());
        compare(
                "1,000,000 x 256 bits, hamming",
                "faiss",
                peer,
                measure(Vectors.of(bytes, BITS, Precision.BIT), Metric.HAMMING));
    }

    private void tfidf(Bench bench) throws IOException {
        Figures peer = python(bench, "tfidf");
        Vectors all = Vectors.sparse(
                read(bench, "indptr").toArray(ValueLayout.JAVA_INT),
                read(bench, "indices").toArray(ValueLayout.JAVA_INT),
                read(bench, "data").toArray(ValueLayout.JAVA_FLOAT),
                (int) peer.get("columns"));
        compare("TF-IDF of WordNet's definitions, cosine", "scikit-learn", peer, measure(all, Metric.COSINE));
    }

    private void gower(Bench bench) throws IOException {
        Figures peer = python(bench, "gower");
        boolean[] categorical = {false, false, false, false, false, false, true, true, true, true};
        Vectors all = Vectors.wrap(read(bench, "table"), categorical.length, Precision.DOUBLE);
        compare("50,000 x 10 mixed, gower", "numpy", peer, measure(all, Metric.gower(categorical)));
    }

    /** Whitening hardly moves normal rows, so both searches do the same work. */
    private void mahalanobis(int dimensions) {
        Vectors all = Shape.NORMAL.generate(200_000 + QUERIES, dimensions, Precision.DOUBLE);
        row(
                "200,000 x " + dimensions + ", mahalanobis",
                "euclidean",
                measure(all, Metric.EUCLIDEAN),
                measure(all, Metric.MAHALANOBIS));
    }

    private void bytes(DataSet set) {
        Vectors queries = set.queries().slice(0, QUERIES);
        Figures floats = measure(set.base(), queries, Metric.EUCLIDEAN);
        compare(
                set.name() + " as bytes",
                "floats",
                floats,
                measure(set.base().to(Precision.UINT8), queries, Metric.EUCLIDEAN));
    }

    /** These peers also make the input, so their figures are never reused. */
    private static Figures python(Bench bench, String input) {
        return Figures.parse(Command.python("rows.py", input, bench.scratch(), QUERIES, K)
                .oneThread()
                .output());
    }

    private static MemorySegment read(Bench bench, String name) throws IOException {
        return Arena.ofAuto()
                .allocateFrom(
                        ValueLayout.JAVA_BYTE,
                        Files.readAllBytes(bench.scratch().resolve(name)));
    }

    /** The last rows are the queries. */
    private static Figures measure(Vectors all, Metric metric) {
        return measure(all.slice(0, all.size() - QUERIES), all.slice(all.size() - QUERIES, all.size()), metric);
    }

    private static Figures measure(Vectors rows, Vectors queries, Metric metric) {
        Query query = Query.nearest(K).threads(1);
        double[][] points = DataSet.points(queries.slice(0, SINGLE_QUERIES));
        Timed<Index> build = Timed.once(() -> Index.builder().metric(metric).build(rows));
        try (Index index = build.result()) {
            Timed<Double> batch = Timed.best(SECONDS, () -> Searches.batch(index, queries, query));
            Timed<Double> single = Timed.best(SECONDS, () -> Searches.oneByOne(index, points, query));
            return new Figures()
                    .put("batch rate", batch.perSecond(queries.size()))
                    .put("single rate", single.perSecond(points.length))
                    .put("sum", batch.result())
                    .put("build", build.seconds());
        }
    }

    private void compare(String rows, String against, Figures peer, Figures kith) {
        checkAgreement("the sum of distances on " + rows, kith.get("sum"), peer.get("sum"), TOLERANCE);
        row(rows, against, peer, kith);
    }

    private void row(String rows, String against, Figures peer, Figures kith) {
        table.row(
                rows,
                against,
                peer.get("batch rate"),
                kith.get("batch rate"),
                ratio(kith.get("batch rate"), peer.get("batch rate")),
                peer.get("single rate"),
                kith.get("single rate"),
                ratio(kith.get("single rate"), peer.get("single rate")),
                kith.get("build"));
    }
}
