package dev.kith.internal.graph;

import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.kernel.EdgeKernel;
import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.kernel.NodeLayout;
import dev.kith.internal.kernel.PackedHalves;
import dev.kith.internal.kernel.RoundingKernel;
import dev.kith.internal.store.Prefetcher;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Writes nodes in a {@link NodeLayout}. An edge's residual r is kept as its signs s, by which a product of r with any
 * vector v is estimated as (s·v) |r|² / |r|₁ (RaBitQ; Gao and Long, 2024). The error grows with the length of v, so the
 * product with the query is split into an exact one with an <em>expected query</em> and an estimated rest.
 * Not thread-safe.
 */
final class NodeEncoder {
    /** Under dot product, about the cosine between a query and the nodes that decide its answer. */
    private static final float TYPICAL_COSINE = 0.7f;

    /** The factors of a slot without an edge: a huge offset, and no weight. */
    private static final int NO_EDGE = 0x7F00_0000;

    private final NodePoints points;
    private final boolean isDot;
    private final float[] origin;
    private final float[] expected;
    private final float[] residual;
    private final float[] stripes = new float[2 * DenseKernel.STRIPES];
    private final Prefetcher prefetcher = new Prefetcher();
    private final NodeLayout layout;
    private final ByteBuffer node;
    private float tail;

    NodeEncoder(NodePoints points, NodeLayout layout, boolean isDot) {
        this.points = points;
        this.layout = layout;
        this.isDot = isDot;
        origin = new float[points.dimensions()];
        expected = new float[points.dimensions()];
        residual = new float[points.dimensions()];
        node = ByteBuffer.allocate(layout.bytes()).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Starts a node with its header and its own code, which is relative to an anchor. */
    void start(int source, int row, int anchor, float[] anchorPoint) {
        points.read(source, origin);
        tail = points.tails()[source];
        float square = points.subtract(source, anchorPoint, expected, stripes);
        node.putInt(NodeLayout.ROW, row).putInt(NodeLayout.ANCHOR, anchor);
        encodeOwn(expected);
        if (isDot) {
            float factor = square < Float.MIN_NORMAL ? 0 : TYPICAL_COSINE / (float) Math.sqrt(square);
            for (int i = 0; i < expected.length; i++) {
                expected[i] *= factor;
            }
        }
    }

    /** Adds the edges. Without {@link #start}, they lead from the origin. */
    void encodeEdges(int[] targets, int count) {
        prefetcher.fetch(points.data(), points.bytes(), targets, count);
        for (int edge = 0; edge < layout.blocks() * NodeLayout.BLOCK_EDGES; edge++) {
            int block = layout.block(edge / NodeLayout.BLOCK_EDGES);
            int slot = edge % NodeLayout.BLOCK_EDGES;
            int signs = block + NodeLayout.SIGNS + NodeLayout.byteOf(slot);
            node.putInt(block + NodeLayout.TARGETS + slot * Integer.BYTES, edge < count ? targets[edge] : 0);
            node.putInt(
                    block + NodeLayout.FACTORS + slot * Integer.BYTES,
                    edge < count ? encodeEdge(targets[edge], signs) : NO_EDGE);
            // The bytes of an empty slot must not depend on the node that this thread wrote before.
            for (int i = 0; edge >= count && i < layout.dimensions() / Byte.SIZE; i++) {
                node.put(signs + i * NodeLayout.BLOCK_EDGES, (byte) 0);
            }
        }
    }

    void write(MemorySegment nodes, int position) {
        MemorySegment.copy(node.array(), 0, nodes, Layouts.BYTE, (long) position * layout.bytes(), layout.bytes());
    }

    private void encodeOwn(float[] point) {
        int largest = 0;
        for (float value : point) {
            largest = Math.max(largest, Float.floatToRawIntBits(value) & Integer.MAX_VALUE);
        }
        float step = Math.max(Float.intBitsToFloat(largest) / Byte.MAX_VALUE, 0x1p-90f);
        float factor = 1 / step;
        float square = 0;
        for (int at = 0; at < point.length; at += Integer.BYTES) {
            int first = (at & -NodeLayout.GROUP) + at % NodeLayout.GROUP / Integer.BYTES;
            int code = 0;
            for (int i = first; i < first + NodeLayout.GROUP; i += NodeLayout.GROUP / Integer.BYTES) {
                code >>>= Byte.SIZE;
                code |= Float.floatToRawIntBits(point[i] * factor - code * 0x1p-24f + RoundingKernel.ROUNDER) << 24;
                square += (float) code * code;
            }
            node.putInt(NodeLayout.OWN_CODE + at, code);
        }
        float scale = step * 0x1p-24f;
        node.putFloat(NodeLayout.SCALE, scale).putFloat(NodeLayout.SQUARE, square * scale * scale + tail);
    }

    /** Writes an edge's signs, and returns its factors. */
    private int encodeEdge(int target, int signsAt) {
        float square = points.subtract(target, origin, residual, stripes);
        float exact =
                isDot ? -2 * DenseKernel.INSTANCE.dot(expected, 0, residual, 0, residual.length, stripes) : square;
        EdgeKernel.INSTANCE.signs(residual, expected, node.array(), signsAt, NodeLayout.BLOCK_EDGES, stripes);
        float magnitudes = Math.max(DenseKernel.sum(stripes, 0), Float.MIN_NORMAL);
        float weight = PackedHalves.round(2 * square / magnitudes);
        float offset = exact + (points.tails()[target] - tail) + weight * DenseKernel.sum(stripes, DenseKernel.STRIPES);
        return PackedHalves.pack(offset, weight);
    }
}
