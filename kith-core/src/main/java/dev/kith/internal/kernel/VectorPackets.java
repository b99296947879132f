package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.ColumnKernel.BOXES;
import static dev.kith.internal.kernel.ColumnKernel.POINTS;
import static dev.kith.internal.kernel.Species.DOUBLES;
import static dev.kith.internal.kernel.Species.FLOATS;
import static dev.kith.internal.kernel.Species.INTS;
import static dev.kith.internal.kernel.Species.ORDER;
import static jdk.incubator.vector.VectorOperators.LE;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/** A template for {@link Specializer}. No branch here depends on the data. */
final class VectorPackets implements PacketKernel {
    private static final RowEncoding ENCODING = Specializer.constant(MethodHandles.lookup(), RowEncoding.class, 0);
    private static final int AXES = Specializer.constant(MethodHandles.lookup(), Integer.class, 1);

    private static final boolean MAPPED = Specializer.constant(MethodHandles.lookup(), Boolean.class, 2);
    private static final VectorSpecies<?> STORED = Species.widening(ENCODING);
    private static final VectorSpecies<?> NARROWED = Species.widening(RowEncoding.FLOAT);
    private static final long BYTES = ENCODING.bytes();

    @Override
    public void load(MemorySegment data, long offset, int stride, double[] origin, float[] columns) {
        Specializer.require(data.isMapped() == MAPPED);
        for (int axis = 0; axis < AXES; axis++) {
            for (int i = 0; i < POINTS; i += DOUBLES.length()) {
                DoubleVector values = (DoubleVector) STORED.fromMemorySegment(
                                data, offset + ((long) axis * stride + i) * BYTES, ORDER)
                        .castShape(DOUBLES, 0);
                ((FloatVector) values.sub(origin[axis]).castShape(NARROWED, 0)).intoArray(columns, axis * POINTS + i);
            }
        }
    }

    @Override
    public void boxes(float[] columns, int count, float[] queries, int[] distances, int[] nearest) {
        IntVector least = IntVector.broadcast(INTS, Integer.MAX_VALUE);
        for (int box = 0; box < count; box++) {
            FloatVector total = FloatVector.zero(FLOATS);
            for (int axis = 0; axis < AXES; axis++) {
                FloatVector asked = FloatVector.fromArray(FLOATS, queries, axis * LANES);
                IntVector below = FloatVector.broadcast(FLOATS, columns[axis * POINTS + box])
                        .sub(asked)
                        .reinterpretAsInts();
                IntVector above =
                        asked.sub(columns[axis * POINTS + BOXES + box]).reinterpretAsInts();
                FloatVector gap = below.max(above).max(0).reinterpretAsFloats();
                total = gap.fma(gap, total);
            }
            total.reinterpretAsInts().intoArray(distances, box * LANES);
            least = least.min(total.reinterpretAsInts().and(-BOXES).or(box));
        }
        least.intoArray(nearest, 0);
    }

    @Override
    public int reached(int[] distances, int mask, int[] bounds) {
        IntVector bound = IntVector.fromArray(INTS, bounds, 0);
        int reached = 0;
        for (; mask != 0; mask &= mask - 1) {
            int box = Integer.numberOfTrailingZeros(mask);
            long lanes = IntVector.fromArray(INTS, distances, box * LANES)
                    .compare(LE, bound)
                    .toLong();
            reached |= (int) (-lanes >>> 63) << box;
        }
        return reached;
    }

    @Override
    public int points(float[] columns, int count, int firstNumber, float[] queries, int[] bounds, int[] log, int end) {
        IntVector bound = IntVector.fromArray(INTS, bounds, 0);
        IntVector number = IntVector.broadcast(INTS, firstNumber);
        for (int point = 0; point < count; point++) {
            FloatVector gap = FloatVector.fromArray(FLOATS, queries, 0).sub(columns[point]);
            FloatVector total = gap.mul(gap);
            for (int axis = 1; axis < AXES; axis++) {
                gap = FloatVector.fromArray(FLOATS, queries, axis * LANES).sub(columns[axis * POINTS + point]);
                total = gap.fma(gap, total);
            }
            IntVector tags = total.reinterpretAsInts().and(~NUMBER_MASK).or(number);
            tags.intoArray(log, end);
            end += (int) (-tags.compare(LE, bound).toLong() >> 63) & LANES;
            number = number.add(1);
        }
        return end;
    }

    @Override
    public void merge(int[] log, int from, int to, int[] spare, int[] best, int k, float[] margins, int[] bounds) {
        // Each pass keeps the least in four ranks, and hands what they push out to the next.
        int[] source = log;
        int start = from;
        for (int rank = 0; rank <= k; rank += RANKS_PER_PASS) {
            IntVector first = IntVector.fromArray(INTS, best, rank * LANES);
            IntVector second = IntVector.fromArray(INTS, best, (rank + 1) * LANES);
            IntVector third = IntVector.fromArray(INTS, best, (rank + 2) * LANES);
            IntVector fourth = IntVector.fromArray(INTS, best, (rank + 3) * LANES);
            int at = 0;
            do {
                IntVector tags = IntVector.fromArray(INTS, source, start + at);
                fourth.max(tags).intoArray(spare, at);
                fourth = fourth.min(third.max(tags));
                third = third.min(second.max(tags));
                second = second.min(first.max(tags));
                first = first.min(tags);
                at += LANES;
            } while (at != to - from);
            first.intoArray(best, rank * LANES);
            second.intoArray(best, (rank + 1) * LANES);
            third.intoArray(best, (rank + 2) * LANES);
            fourth.intoArray(best, (rank + 3) * LANES);
            source = spare;
            start = 0;
        }
        FloatVector kth = IntVector.fromArray(INTS, best, (k - 1) * LANES)
                .min(Float.floatToRawIntBits(FAR))
                .reinterpretAsFloats();
        IntVector bound =
                kth.mul(WIDENING).add(FloatVector.fromArray(FLOATS, margins, 0)).reinterpretAsInts();
        bound.min(IntVector.fromArray(INTS, bounds, 0)).intoArray(bounds, 0);
    }
}
