package dev.kith.learn.internal.donor;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.linalg.FloatArrays;
import dev.kith.learn.internal.vote.Neighborhood;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Finds, for each feature that a query wants, the k nearest donors that have it. The search is exact. */
public final class DonorSearch {
    private static final int MAX_QUERIES_PER_CHUNK = 1024;

    /** So many queries repay packing each tile for them alone, so that the tiles of all donors take no memory. */
    private static final int MIN_QUERIES_TO_PACK = 256;

    /** A feature that fewer than one row in this many have is searched among those alone, where it bounds nothing else. */
    private static final int RARE = 4;

    /**
     * One query.
     *
     * @param wanted the features to find donors for
     * @param ownDonor the donor that stands for the query's own row, which is left out; or -1
     */
    public record Request(double[] point, int[] wanted, int ownDonor) {}

    /** Takes the donors of one feature of one query, on any thread. There may be none. */
    public interface Sink {
        void accept(int query, int feature, Neighborhood near);
    }

    private final Donors donors;
    private final int k;
    private final int count;
    private final IntFunction<Request> requests;
    private final Sink sink;

    public DonorSearch(Donors donors, int k, int count, IntFunction<Request> requests, Sink sink) {
        this.donors = donors;
        this.k = k;
        this.count = count;
        this.requests = requests;
        this.sink = sink;
    }

    public void run(String task, Workers workers) {
        long rows = IntStream.of(donors.counts()).asLongStream().sum();
        IntPredicate isRare = feature -> donors.rowsWith(feature) * RARE < rows;
        pass(donors.tiles(), isRare.negate(), task, workers);
        for (int rare : IntStream.range(0, donors.features()).filter(isRare).toArray()) {
            int[] listed = IntStream.range(0, donors.counts().length)
                    .filter(donor -> donors.has(donor, rare))
                    .toArray();
            pass(new DonorTiles(donors, listed), feature -> feature == rare, task, workers);
        }
    }

    private void pass(DonorTiles tiles, IntPredicate features, String task, Workers workers) {
        int chunk = workers.evenChunk(count, MAX_QUERIES_PER_CHUNK);
        workers.run(task, count, chunk, () -> new Worker(tiles, features, chunk));
    }

    private final class Worker implements Workers.Worker {
        private final DonorTiles tiles;
        private final IntPredicate features;
        private final float[][] sides;
        private final Neighborhood near = new Neighborhood();
        private float[][] packed = new float[0][];
        private float[] products = new float[0];

        Worker(DonorTiles tiles, IntPredicate features, int chunk) {
            this.tiles = tiles;
            this.features = features;
            this.sides = new float[chunk][tiles.width()];
        }

        @Override
        public void run(int from, int to) {
            List<DonorCandidates> open = new ArrayList<>();
            int[] queries = new int[to - from];
            for (int query = from; query < to; query++) {
                Request request = requests.apply(query);
                int[] wanted = IntStream.of(request.wanted).filter(features).toArray();
                if (wanted.length > 0) {
                    tiles.writeQuery(request.point, Double.POSITIVE_INFINITY, sides[open.size()]);
                    queries[open.size()] = query;
                    open.add(new DonorCandidates(donors, request, wanted, k));
                }
            }
            for (int number = 0; number < tiles.count() && !open.isEmpty(); number++) {
                sweep(number, open);
            }
            for (int i = 0; i < open.size(); i++) {
                open.get(i).report(queries[i], near, sink);
            }
        }

        private void sweep(int number, List<DonorCandidates> open) {
            float[][] tile = tile(number);
            products = products.length == tile[0].length ? products : new float[tile[0].length];
            for (int i = 0; i < open.size(); i++) {
                Arrays.fill(products, 0);
                FloatArrays.addCombination(products, tile, sides[i]);
                sift(open.get(i), sides[i], tiles.start(number));
            }
        }

        private float[][] tile(int number) {
            if (sides.length < MIN_QUERIES_TO_PACK) {
                return tiles.kept(number);
            }
            packed = tiles.pack(number, packed);
            return packed;
        }

        /** Offers the donors of a tile that passed a query's bound, and tightens that. */
        private void sift(DonorCandidates candidates, float[] side, int first) {
            int place = nextPassed(products, 0);
            if (place < products.length) {
                for (; place < products.length; place = nextPassed(products, place + 1)) {
                    candidates.offer(tiles.listed()[first + place]);
                }
                candidates.tighten();
                tiles.writeQuery(candidates.point(), candidates.bound(), side);
            }
        }

        private static int nextPassed(float[] products, int from) {
            for (int place = from; place < products.length; place++) {
                if (products[place] <= 0) {
                    return place;
                }
            }
            return products.length;
        }
    }
}
