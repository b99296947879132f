package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.Species.DOUBLES;
import static dev.kith.internal.kernel.Species.INTS;
import static dev.kith.internal.kernel.Species.LONGS;
import static dev.kith.internal.kernel.Species.ORDER;

import dev.kith.internal.kernel.Reduction.Term;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.util.stream.IntStream;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * A template for {@link Specializer}. Maxima and minima are taken on the bits, which is right where the larger is not
 * negative, and skips the slow handling of NaN. Where it can, it takes them on the upper int of each double, since only
 * AVX-512 has them for longs.
 */
final class VectorColumns implements ColumnKernel {
    private static final Reduction REDUCTION = Specializer.constant(MethodHandles.lookup(), Reduction.class, 0);
    private static final RowEncoding ENCODING = Specializer.constant(MethodHandles.lookup(), RowEncoding.class, 1);
    private static final int FIXED_AXES = Specializer.constant(MethodHandles.lookup(), Integer.class, 2);
    private static final Target TARGET = Specializer.constant(MethodHandles.lookup(), Target.class, 3);
    private static final boolean OF_BOXES = TARGET != Target.POINTS;

    private static final boolean MAPPED = Specializer.constant(MethodHandles.lookup(), Boolean.class, 4);
    private static final Term TERM = REDUCTION.term();
    private static final int WHOLE_POWER = (int) REDUCTION.power();
    private static final boolean HALF_POWER = WHOLE_POWER != REDUCTION.power();
    private static final VectorSpecies<?> STORED = Species.widening(ENCODING);
    private static final long BYTES = ENCODING.bytes();
    private static final int LANES = DOUBLES.length();
    private static final IntVector UPPER_HALVES =
            LongVector.broadcast(LONGS, UPPER_HALF).reinterpretAsInts();
    private static final IntVector TAG_BITS =
            LongVector.broadcast(LONGS, (long) -POINTS << Integer.SIZE).reinterpretAsInts();

    /** For each lane, a lower int that loses every minimum, and its number as the upper. */
    private static final int[] NUMBERS = IntStream.range(0, 2 * POINTS)
            .map(i -> i % 2 == 0 ? Integer.MAX_VALUE : i / 2)
            .toArray();

    /** Read from the right place, this makes the lanes past a count lose too. */
    private static final int[] PAST_COUNT = IntStream.range(0, 4 * POINTS)
            .map(i -> i < 2 * POINTS ? 0 : Integer.MAX_VALUE)
            .toArray();

    @Override
    public int measure(
            MemorySegment data, long offset, int stride, int count, double[] query, double limit, double[] totals) {
        Specializer.require(data.isMapped() == MAPPED);
        int axes = FIXED_AXES == 0 ? query.length : FIXED_AXES;
        IntVector least = IntVector.broadcast(INTS, Integer.MAX_VALUE);
        for (int first = 0; first < (OF_BOXES ? BOXES : POINTS); first += LANES) {
            DoubleVector total = DoubleVector.zero(DOUBLES);
            for (int axis = 0; axis < axes; axis++) {
                long at = offset + ((long) axis * stride + first) * BYTES;
                DoubleVector asked = DoubleVector.broadcast(DOUBLES, query[axis]);
                DoubleVector gap = ((DoubleVector)
                                STORED.fromMemorySegment(data, at, ORDER).castShape(DOUBLES, 0))
                        .sub(asked);
                if (OF_BOXES) {
                    DoubleVector above = asked.sub(STORED.fromMemorySegment(data, at + BOXES * BYTES, ORDER)
                            .castShape(DOUBLES, 0));
                    gap = TARGET == Target.EXACT_BOXES
                            ? gap.max(above).max(0)
                            : TARGET == Target.FARTHEST_CORNERS
                                    ? gap.min(above)
                                    : gap.reinterpretAsInts()
                                            .max(0)
                                            .max(above.reinterpretAsInts())
                                            .and(UPPER_HALVES)
                                            .reinterpretAsDoubles();
                }
                DoubleVector term = TERM == Term.SQUARE ? gap : gap.abs();
                for (int power = 1; power < WHOLE_POWER; power++) {
                    term = term.mul(TERM == Term.SQUARE ? gap : gap.abs());
                }
                if (HALF_POWER) {
                    term = term.mul(gap.abs().sqrt());
                } else if (TERM == Term.UNEQUAL) {
                    term = term.blend(1, gap.compare(VectorOperators.NE, 0));
                }
                total = TERM == Term.LARGEST
                        ? total.reinterpretAsLongs()
                                .max(term.reinterpretAsLongs())
                                .reinterpretAsDoubles()
                        : total.add(term);
            }
            total.intoArray(totals, first);
            // With its number in the last bits of each total, one minimum finds both.
            IntVector tags = total.reinterpretAsInts().and(TAG_BITS).or(IntVector.fromArray(INTS, NUMBERS, 2 * first));
            least = least.min(
                    OF_BOXES ? tags : tags.or(IntVector.fromArray(INTS, PAST_COUNT, 2 * (POINTS - count + first))));
        }
        return ColumnKernel.nearest(least.reduceLanes(VectorOperators.MIN), limit);
    }
}
