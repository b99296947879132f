package dev.kith.internal.graph;

import dev.kith.internal.codec.PointTransformer;
import dev.kith.internal.cost.CostModel;
import dev.kith.internal.kernel.ByteKernel;
import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.metric.MetricTransform;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Prefetcher;
import java.lang.foreign.MemorySegment;

/** Measures by the squared distance between {@link NodeCodes}. */
final class QuantizedNodeScorer implements NodeScorer {
    private final NodeCodes codes;
    private final int length;
    private final MetricTransform.Probe probe;
    private final PointTransformer transformer;
    private final Prefetcher prefetcher = new Prefetcher();
    private final byte[] code;
    private final MemorySegment queryCode;
    private MemorySegment origin;
    private long offset;

    QuantizedNodeScorer(NodeCodes codes) {
        this.codes = codes;
        this.length = codes.length();
        this.probe = new MetricTransform.Probe(codes.transform().space(), RowEncoding.DOUBLE);
        this.transformer = new PointTransformer(codes.transform());
        this.code = new byte[length];
        this.queryCode = Memory.allocate(length);
        this.origin = queryCode;
    }

    @Override
    public void fromQuery(double[] query) {
        transformer.start(1);
        transformer.add(probe.bind(query));
        codes.round(transformer.finish(), 0, code);
        MemorySegment.copy(code, 0, queryCode, Layouts.BYTE, 0, length);
        origin = queryCode;
        offset = 0;
    }

    @Override
    public void fromNode(int node) {
        origin = codes.table();
        offset = (long) node * length;
    }

    @Override
    public void measure(int[] nodes, int count, int[] keys) {
        ByteKernel.INSTANCE.squares(codes.table(), length, nodes, count, origin, offset, keys);
    }

    @Override
    public void fetch(int[] nodes, int count) {
        prefetcher.fetch(codes.table(), length, nodes, count);
    }

    @Override
    public double nanos() {
        return CostModel.graphCode(length);
    }
}
