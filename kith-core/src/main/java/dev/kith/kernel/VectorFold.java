package dev.kith.kernel;

import static dev.kith.kernel.Species.DOUBLES;
import static dev.kith.kernel.Species.HALF_FLOATS;
import static dev.kith.kernel.Species.ORDER;

import dev.kith.kernel.Fold.Term;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;

/** A template for {@link Specializer}. Nothing here fuses a multiply with an add, since that would round differently. */
final class VectorFold implements FoldKernel {
    private static final Fold FOLD = Specializer.constant(MethodHandles.lookup(), Fold.class);
    private static final Element ELEMENT = Specializer.constant(MethodHandles.lookup(), Element.class);
    private static final Term TERM = FOLD.term();
    private static final int WHOLE_POWER = (int) FOLD.power();
    private static final long BYTES = ELEMENT.bytes();
    private static final int LANES = DOUBLES.length();
    private static final int HALF = STRIPES / 2;

    @Override
    public void rows(MemorySegment data, int[] rows, int count, double[] query, double[] totals) {
        int striped = FoldKernel.striped(query.length);
        for (int i = 0; i < count; i++) {
            long offset = rows[i] * BYTES * query.length;
            double total = striped == 0 ? 0 : stripes(data, offset, query, striped);
            for (int column = striped; column < query.length; column++) {
                total = FOLD.step(total, ELEMENT.get(data, offset + column * BYTES), query[column]);
            }
            totals[i] = total;
        }
    }

    private static double stripes(MemorySegment data, long offset, double[] query, int striped) {
        double total = 0;
        for (int stripe = 0; stripe < HALF; stripe += LANES) {
            DoubleVector low = DoubleVector.zero(DOUBLES);
            DoubleVector high = low;
            int i = stripe;
            for (; i < striped - HALF; i += STRIPES) {
                low = step(low, load(data, offset + i * BYTES), DoubleVector.fromArray(DOUBLES, query, i));
                high = step(
                        high,
                        load(data, offset + (i + HALF) * BYTES),
                        DoubleVector.fromArray(DOUBLES, query, i + HALF));
            }
            if (i < striped) {
                low = step(low, load(data, offset + i * BYTES), DoubleVector.fromArray(DOUBLES, query, i));
            }
            DoubleVector both = join(low, high);
            total = FOLD.join(FOLD.join(total, both.lane(0)), both.lane(1));
            if (LANES > 2) {
                total = FOLD.join(FOLD.join(total, both.lane(2)), both.lane(3));
            }
            if (LANES > 4) {
                total = FOLD.join(FOLD.join(total, both.lane(4)), both.lane(5));
                total = FOLD.join(FOLD.join(total, both.lane(6)), both.lane(7));
            }
        }
        return total;
    }

    private static DoubleVector load(MemorySegment data, long offset) {
        return ELEMENT == Element.DOUBLE
                ? DoubleVector.fromMemorySegment(DOUBLES, data, offset, ORDER)
                : (DoubleVector) FloatVector.fromMemorySegment(HALF_FLOATS, data, offset, ORDER)
                        .convertShape(VectorOperators.F2D, DOUBLES, 0);
    }

    private static DoubleVector step(DoubleVector total, DoubleVector stored, DoubleVector query) {
        return join(total, TERM == Term.PRODUCT ? stored.mul(query) : term(stored.sub(query)));
    }

    private static DoubleVector term(DoubleVector gap) {
        if (TERM == Term.SQUARE) {
            return gap.mul(gap);
        }
        if (TERM == Term.UNEQUAL) {
            return DoubleVector.zero(DOUBLES).blend(1, gap.compare(VectorOperators.NE, 0));
        }
        DoubleVector size = gap.abs();
        DoubleVector result = size;
        for (int i = 1; i < WHOLE_POWER; i++) {
            result = result.mul(size);
        }
        return WHOLE_POWER == FOLD.power() ? result : result.mul(size.sqrt());
    }

    private static DoubleVector join(DoubleVector left, DoubleVector right) {
        return TERM == Term.LARGEST ? larger(left, right) : left.add(right);
    }

    /** The maximum, if either is not negative. Comparing the bits skips the handling of NaN, which is slow. */
    private static DoubleVector larger(DoubleVector left, DoubleVector right) {
        return left.reinterpretAsLongs().max(right.reinterpretAsLongs()).reinterpretAsDoubles();
    }
}
