package dev.kith.graph;

import dev.kith.kernel.ByteKernel;
import dev.kith.kernel.Element;
import dev.kith.kernel.Layouts;
import dev.kith.quantize.Embedder;
import dev.kith.search.Prefetcher;
import dev.kith.search.Space;
import dev.kith.store.Memory;
import dev.kith.store.Rows;
import java.lang.foreign.MemorySegment;

/** Measures by the squared distance between {@link NodeCodes}. */
final class CodeGauge implements Gauge {
    private final NodeCodes codes;
    private final int length;
    private final Space.Probe probe;
    private final Embedder embedder;
    private final Prefetcher prefetcher = new Prefetcher();
    private final byte[] code;
    private final MemorySegment queryCode;
    private MemorySegment origin;
    private long offset;

    CodeGauge(NodeCodes codes) {
        this.codes = codes;
        this.length = codes.length();
        this.probe = new Space.Probe(codes.embedding().space(), Element.DOUBLE);
        this.embedder = new Embedder(codes.embedding());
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
