package dev.kith.internal.graph;

import static dev.kith.internal.kernel.ByteKernel.LINE;

import dev.kith.internal.codec.Quantizer;
import dev.kith.internal.codec.QuantizerTransform;
import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.linalg.PackedMatrix;
import dev.kith.internal.linalg.Sampling;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * Each node's point on one grid of 256 steps an axis, in whole cache lines. One grid for all makes the distance between
 * any two codes a sum of small squares.
 *
 * @param middles the middle of the grid on each axis
 * @param step the spacing of the grid
 */
record NodeCodes(QuantizerTransform transform, float[] middles, float step, MemorySegment table) {
    private static final int SAMPLE = 2048;

    /** The few values that lie farther out than this many of the sample do are clamped. */
    private static final int CLAMPED = 1;

    /** The steps that the sample's widest axis spans, which leaves some for rows and queries beyond it. */
    private static final int STEPS_SPANNED = 224;

    static NodeCodes build(Rows rows, int[] rowOfNode, QuantizerTransform transform, BuildContext context) {
        int[] sample = Sampling.stratified(rows.size(), SAMPLE, context.seed());
        int stride = transform.layout().stride();
        float[] columns = PackedMatrix.transpose(
                transform.points(rows, sample, context.workers()), sample.length, stride, transform.dimensions());
        int clamped = sample.length == SAMPLE ? CLAMPED : 0;
        float[] middles = new float[transform.dimensions()];
        float widest = Float.MIN_NORMAL * 256;
        for (int axis = 0; axis < middles.length; axis++) {
            Arrays.sort(columns, axis * sample.length, (axis + 1) * sample.length);
            float low = columns[axis * sample.length + clamped];
            float high = columns[(axis + 1) * sample.length - 1 - clamped];
            middles[axis] = (low + high) / 2;
            widest = Math.max(widest, high - low);
        }
        NodeCodes codes = new NodeCodes(
                transform,
                middles,
                widest / STEPS_SPANNED,
                Memory.allocate((long) rows.size() * length(middles.length)));
        Quantizer.encodeAll(rows, rowOfNode, transform, context.workers(), codes::quantizer);
        return codes;
    }

    static NodeCodes open(Sections sections, Distance distance) {
        return new NodeCodes(
                QuantizerTransform.open(sections, distance),
                sections.floats("middles"),
                sections.floats("step")[0],
                sections.segment("codes"));
    }

    void save(Sections sections) {
        transform.save(sections);
        sections.put("middles", middles).put("step", new float[] {step}).put("codes", table);
    }

    /** The bytes of one code. */
    int length() {
        return length(middles.length);
    }

    private static int length(int dimensions) {
        return Math.ceilDiv(dimensions, LINE) * LINE;
    }

    /** The typical squared error of a distance between two codes. */
    double noise() {
        return step * (double) step * middles.length / 6;
    }

    private Quantizer quantizer() {
        byte[] code = new byte[length()];
        return (points, point, node) -> {
            round(points, point * transform.layout().stride(), code);
            MemorySegment.copy(code, 0, table, Layouts.BYTE, (long) node * code.length, code.length);
        };
    }

    /** Rounds a point to the grid. */
    void round(float[] points, int at, byte[] code) {
        float factor = 1 / step;
        for (int i = 0; i < middles.length; i++) {
            code[i] = (byte) Math.min(Math.max((int) ((points[at + i] - middles[i]) * factor + 128), 0), 255);
        }
    }
}
