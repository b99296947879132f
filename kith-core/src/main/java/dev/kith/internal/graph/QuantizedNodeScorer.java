package dev.kith.internal.graph;

import dev.kith.internal.codec.PointTransformer;
import dev.kith.internal.kernel.ByteKernel;
import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.metric.MetricTransform;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Prefetcher;
import dev.kith.internal.store.Rows;
import java.lang.foreign.MemorySegment;

/** Measures by the squared distance between {@link NodeCodes}. */
final class QuantizedNodeScorer implements NodeScorer {
    private final NodeCodes codes;
    private final int length;
    private final MetricTransform.Probe probe;
    private final PointTransformer embedder;
    private final Prefetcher prefetcher = new Prefetcher();
    private final byte[] code;
    private final MemorySegment queryCode;
    private MemorySegment origin;
    private long offset;

    QuantizedNodeScorer(NodeCodes codes) {
        this.codes = codes;
        this.length = codes.length();
        this.probe = new MetricTransform.Probe(codes.embedding().space(), RowEncoding.DOUBLE);
        this.embedder = new PointTransformer(codes.embedding());
        this.code = new byte[length];
        this.queryCode = Memory.allocate(length);
        this.origin = queryCode;
    }

    /** Codes a range of the nodes. */
    void write(Rows rows, int[] rowOfNode, int from, int to) {
        float[] points = embedder.rows(rows, rowOfNode, from, to);
        int stride = codes.embedding().shape().stride();
        for (int node = from; node < to; node++) {
            codes.round(points, (node - from) * stride, code);
            MemorySegment.copy(code, 0, codes.table(), Layouts.BYTE, (long) node * length, length);
        }
    }

    @Override
    public void fromQuery(double[] query) {
        embedder.start(1);
        embedder.add(probe.bind(query));
        codes.round(embedder.finish(), 0, code);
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
        return 15 + length / 12.0;
    }
}
