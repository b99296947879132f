package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.Species.DOUBLES;
import static dev.kith.internal.kernel.Species.ORDER;

import dev.kith.internal.kernel.Reduction.Term;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** A template for {@link Specializer}. Nothing here fuses a multiply with an add, since that would round differently. */
final class VectorReduction implements ReductionKernel {
    private static final Reduction REDUCTION = Specializer.constant(MethodHandles.lookup(), Reduction.class, 0);
    private static final RowEncoding ENCODING = Specializer.constant(MethodHandles.lookup(), RowEncoding.class, 1);
    private static final int FIXED_AXES = Specializer.constant(MethodHandles.lookup(), Integer.class, 2);

    private static final boolean MAPPED = Specializer.constant(MethodHandles.lookup(), Boolean.class, 3);
    private static final Term TERM = REDUCTION.term();
    private static final int WHOLE_POWER = (int) REDUCTION.power();
    private static final boolean HALF_POWER = WHOLE_POWER != REDUCTION.power();
    private static final VectorSpecies<?> STORED = Species.widening(ENCODING);
    private static final long BYTES = ENCODING.bytes();
    private static final int LANES = DOUBLES.length();
    private static final int HALF = STRIPES / 2;

    @Override
    public void rows(MemorySegment data, int[] rows, int count, double[] query, double[] totals) {
        Specializer.require(data.isMapped() == MAPPED);
        int axes = FIXED_AXES == 0 ? query.length : FIXED_AXES;
        int striped = ReductionKernel.striped(axes);
        for (int i = 0; i < count; i++) {
            long offset = rows[i] * BYTES * axes;
            double total = 0;
            for (int stripe = 0; stripe < HALF && striped > 0; stripe += LANES) {
                // The two accumulators take turns. Which ends up as which does not matter to their join.
                DoubleVector next = DoubleVector.zero(DOUBLES);
                DoubleVector last = next;
                for (int axis = stripe; axis < striped; axis += HALF) {
                    DoubleVector stored = (DoubleVector) STORED.fromMemorySegment(data, offset + axis * BYTES, ORDER)
                            .castShape(DOUBLES, 0);
                    DoubleVector asked = DoubleVector.fromArray(DOUBLES, query, axis);
                    DoubleVector gap = TERM == Term.SQUARE
                            ? stored.sub(asked)
                            : stored.sub(asked).abs();
                    DoubleVector term = TERM == Term.PRODUCT ? stored.mul(asked) : gap;
                    for (int power = 1; power < WHOLE_POWER; power++) {
                        term = term.mul(gap);
                    }
                    if (HALF_POWER) {
                        term = term.mul(gap.sqrt());
                    } else if (TERM == Term.UNEQUAL) {
                        term = term.blend(1, gap.compare(VectorOperators.NE, 0));
                    }
                    DoubleVector joined = TERM == Term.LARGEST
                            ? next.reinterpretAsLongs()
                                    .max(term.reinterpretAsLongs())
                                    .reinterpretAsDoubles()
                            : next.add(term);
                    next = last;
                    last = joined;
                }
                DoubleVector both = TERM == Term.LARGEST ? next.max(last) : next.add(last);
                total = REDUCTION.join(REDUCTION.join(total, both.lane(0)), both.lane(1));
                if (LANES > 2) {
                    total = REDUCTION.join(REDUCTION.join(total, both.lane(2)), both.lane(3));
                }
                if (LANES > 4) {
                    total = REDUCTION.join(REDUCTION.join(total, both.lane(4)), both.lane(5));
                    total = REDUCTION.join(REDUCTION.join(total, both.lane(6)), both.lane(7));
                }
            }
            for (int axis = striped; axis < axes; axis++) {
                total = REDUCTION.step(total, ENCODING.get(data, offset + axis * BYTES), query[axis]);
            }
            totals[i] = total;
        }
    }
}
