package dev.kith.internal.tree;

import static dev.kith.internal.kernel.PacketKernel.FAR;
import static dev.kith.internal.kernel.PacketKernel.LANES;
import static dev.kith.internal.kernel.PacketKernel.WIDENING;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.cost.CostModel;
import dev.kith.internal.engine.QueryChunk;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.kernel.ColumnKernel;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.MetricTransform;
import java.util.Arrays;

/**
 * Answers a dense, ordered batch a {@link QueryPacket} at a time. The packet's floats only choose the finalists, with a
 * margin. Any query that they cannot serve goes to a {@link KdSearcher}.
 */
final class PacketSearcher implements Searcher {
    private static final int MAX_DIMENSIONS = 5;
    private static final int MAX_K = 128;
    private static final int ROWS_PER_QUERY = 40;

    private final KdSearcher single;
    private final QueryPacket packet;
    private final KdReranker finalists;
    private final MetricTransform.Probe[] probes = new MetricTransform.Probe[LANES];
    private final double[][] asked = new double[LANES][];
    private final double[][] places = new double[LANES][];
    private final int[] numbers = new int[QueryPacket.mostFinalists() + 1];

    PacketSearcher(KdTree tree) {
        this.single = new KdSearcher(tree);
        this.packet = new QueryPacket(tree);
        this.finalists = new KdReranker(tree);
        Arrays.setAll(
                probes,
                _ -> new MetricTransform.Probe(
                        tree.space(), tree.leaves().block().encoding()));
    }

    /** Whether neighbouring queries of a batch will mostly want the same leaves. */
    static boolean suits(KdTree tree, SearchRequest request, int queries) {
        return LANES > 0
                && tree.space().between().equals(Distance.EUCLIDEAN)
                && tree.space().dimensions() <= MAX_DIMENSIONS
                && (request.k() <= MAX_K || (request.k() == SearchRequest.ALL && !request.countOnly()))
                && queries >= ZOrder.MIN_QUERIES
                && (long) queries * ROWS_PER_QUERY >= tree.leaves().block().size();
    }

    @Override
    public void search(double[] query, Collector collector) {
        single.search(query, collector);
    }

    @Override
    public void searchAll(QueryChunk chunk) {
        for (int first = 0; first < chunk.size(); first += LANES) {
            int count = Math.min(LANES, chunk.size() - first);
            boolean served = fill(chunk, first, count)
                    && !single.looksFromAntipode(packet.origin, chunk.request())
                    && packet.search(chunk.request());
            for (int lane = 0; lane < count; lane++) {
                Collector collector = chunk.open(0);
                if (served && packet.bounds[lane] < Float.floatToRawIntBits(FAR)) {
                    offer(lane, collector);
                } else {
                    single.search(asked[lane], collector);
                }
                chunk.close(first + lane, 0);
            }
        }
    }

    /** Sets the packet's queries, the last of them in any spare lanes, and says whether floats can hold them. */
    private boolean fill(QueryChunk chunk, int first, int count) {
        for (int lane = 0; lane < LANES; lane++) {
            asked[lane] = chunk.query(first + Math.min(lane, count - 1), lane);
            places[lane] = probes[lane].bind(asked[lane]);
        }
        System.arraycopy(places[LANES / 2], 0, packet.origin, 0, packet.origin.length);
        boolean fits = true;
        for (int lane = 0; lane < LANES; lane++) {
            double square = 0;
            for (int axis = 0; axis < packet.origin.length; axis++) {
                double offset = places[lane][axis] - packet.origin[axis];
                packet.queries[axis * LANES + lane] = (float) offset;
                square += offset * offset;
            }
            double margin = LeafFilter.margin(square, probes[lane].slack());
            double reach = probes[lane].reach(chunk.request().radius());
            double bound = reach * reach * WIDENING + margin;
            packet.margins[lane] = (float) margin;
            packet.bounds[lane] = Float.floatToRawIntBits(bound < FAR ? (float) bound : FAR);
            fits &= square < FAR && margin < FAR;
        }
        return fits;
    }

    private void offer(int lane, Collector collector) {
        int count = packet.finalists(lane, numbers);
        finalists.bind(asked[lane]);
        for (int i = 0; i < count; i++) {
            double square = finalists.readsTotals() ? packet.square(numbers[i], places[lane]) : 0;
            finalists.offer(square, packet.position(numbers[i]), collector);
        }
        finalists.flush(collector);
        collector
                .work()
                .visited(packet.leafCount() * ColumnKernel.POINTS, packet.leafCount() * CostModel.PACKET_LEAF / LANES);
    }
}
