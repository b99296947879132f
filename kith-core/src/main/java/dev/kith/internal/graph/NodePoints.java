package dev.kith.internal.graph;

import dev.kith.internal.kernel.EdgeKernel;
import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.store.Memory;
import java.lang.foreign.MemorySegment;

/**
 * The point of each node in a {@link GraphSpace}, which only the build needs.
 *
 * @param tails what each node's key gains for the part of its row that a projection drops
 */
record NodePoints(MemorySegment data, float[] tails, int size, int dimensions) {
    static NodePoints allocate(int size, int dimensions) {
        return new NodePoints(
                Memory.allocate((long) size * dimensions * Float.BYTES), new float[size], size, dimensions);
    }

    long bytes() {
        return (long) dimensions * Float.BYTES;
    }

    float[] read(int node, float[] point) {
        MemorySegment.copy(data, Layouts.FLOAT, node * bytes(), point, 0, dimensions);
        return point;
    }

    void write(int node, float[] point) {
        MemorySegment.copy(point, 0, data, Layouts.FLOAT, node * bytes(), dimensions);
    }

    /** Writes a node's point less an origin, and returns the squared length of that. */
    float subtract(int node, float[] origin, float[] residual, float[] stripes) {
        return EdgeKernel.INSTANCE.subtract(data, node * bytes(), origin, residual, stripes);
    }
}
