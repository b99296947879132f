package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/**
 * Squared Euclidean distances for a <em>packet</em> of queries, one to a lane, in floats relative to an origin near
 * them. There is no scalar twin: without vectors, queries are searched one by one.
 *
 * <p>Every array but {@code columns} holds whole vectors: a value for each lane. Distances are kept as the bits of
 * their floats, which sort alike.
 */
public interface PacketKernel {
    /** The queries of a packet, or 0 without vectors. */
    int LANES = Simd.bits() / Float.SIZE;

    /** The last bits of a point's distance are replaced by its number, which makes a tag. */
    int NUMBER_BITS = 13;

    int NUMBER_MASK = (1 << NUMBER_BITS) - 1;

    /** The ranks that one pass of {@link #merge} keeps in registers. */
    int RANKS_PER_PASS = 4;

    /** A squared distance beyond which floats are not trusted. */
    float FAR = 1e36f;

    /** Bounds are this much wider than the k-th distance: more than a tag or a float loses. */
    float WIDENING = 1 + 0x1p-8f;

    static PacketKernel of(MemorySegment data, RowEncoding encoding, int dimensions) {
        if (encoding.isNarrow()) {
            Widener widener = new Widener(encoding, data, dimensions * ColumnKernel.POINTS);
            return new WidenedPackets(widener, of(widener.floats(), RowEncoding.FLOAT, dimensions), dimensions);
        }
        return Specializer.copy(VectorPackets.class, PacketKernel.class, encoding, dimensions, data.isMapped());
    }

    /** Reads 32 values of each axis as {@link ColumnKernel} finds them, less the origin. */
    void load(MemorySegment data, long offset, int stride, double[] origin, float[] columns);

    /** Writes the distances to each of the loaded boxes, and in the last bits of {@code nearest} each lane's nearest. */
    void boxes(float[] columns, int count, float[] queries, int[] distances, int[] nearest);

    /** Those of the masked boxes that some lane's bound reaches. */
    int reached(int[] distances, int mask, int[] bounds);

    /**
     * Appends the tags of the loaded points that some lane's bound reaches.
     *
     * @return the new end of the log
     */
    int points(float[] columns, int count, int firstNumber, float[] queries, int[] bounds, int[] log, int end);

    /**
     * Merges a stretch of the log into each lane's sorted best, and lowers the bounds to match the k-th.
     *
     * @param margins what each lane adds to its bound for the rounding of coordinates
     */
    void merge(int[] log, int from, int to, int[] spare, int[] best, int k, float[] margins, int[] bounds);
}
