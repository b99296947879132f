package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.Species.LONGS;
import static dev.kith.internal.kernel.Species.ORDER;
import static jdk.incubator.vector.VectorOperators.XOR;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import jdk.incubator.vector.LongVector;

/**
 * A template for {@link Specializer}. The seven adders are written out, since no vector may cross a call. The eight
 * planes are read as streams, which the processor fetches ahead.
 */
final class VectorCarries implements CarryKernel {
    private static final boolean MAPPED = Specializer.constant(MethodHandles.lookup(), Boolean.class, 0);
    private static final boolean INVERTS = Specializer.constant(MethodHandles.lookup(), Boolean.class, 1);

    @Override
    public void add(MemorySegment planes, long[] offsets, int bytes, MemorySegment scratch, long at) {
        Specializer.require(planes.isMapped() == MAPPED);
        Specializer.require(!scratch.isMapped());
        long at0 = offsets[0] & ~1;
        long at1 = offsets[1] & ~1;
        long at2 = offsets[2] & ~1;
        long at3 = offsets[3] & ~1;
        long at4 = offsets[4] & ~1;
        long at5 = offsets[5] & ~1;
        long at6 = offsets[6] & ~1;
        long at7 = offsets[7] & ~1;
        long sign0 = at0 - offsets[0];
        long sign1 = at1 - offsets[1];
        long sign2 = at2 - offsets[2];
        long sign3 = at3 - offsets[3];
        long sign4 = at4 - offsets[4];
        long sign5 = at5 - offsets[5];
        long sign6 = at6 - offsets[6];
        long sign7 = at7 - offsets[7];
        for (int slice = 0; slice < bytes; slice += LONGS.vectorByteSize()) {
            LongVector ones = LongVector.fromMemorySegment(LONGS, scratch, slice, ORDER);
            LongVector twos = LongVector.fromMemorySegment(LONGS, scratch, COUNTER_BYTES + slice, ORDER);

            LongVector a = LongVector.fromMemorySegment(LONGS, planes, at0 + slice, ORDER);
            LongVector b = LongVector.fromMemorySegment(LONGS, planes, at1 + slice, ORDER);
            if (INVERTS) {
                a = a.lanewise(XOR, sign0);
                b = b.lanewise(XOR, sign1);
            }
            LongVector odd = a.lanewise(XOR, b);
            LongVector firstTwo = a.and(b).or(odd.and(ones));
            ones = ones.lanewise(XOR, odd);
            a = LongVector.fromMemorySegment(LONGS, planes, at2 + slice, ORDER);
            b = LongVector.fromMemorySegment(LONGS, planes, at3 + slice, ORDER);
            if (INVERTS) {
                a = a.lanewise(XOR, sign2);
                b = b.lanewise(XOR, sign3);
            }
            odd = a.lanewise(XOR, b);
            LongVector secondTwo = a.and(b).or(odd.and(ones));
            ones = ones.lanewise(XOR, odd);
            odd = firstTwo.lanewise(XOR, secondTwo);
            LongVector firstFour = firstTwo.and(secondTwo).or(odd.and(twos));
            twos = twos.lanewise(XOR, odd);

            a = LongVector.fromMemorySegment(LONGS, planes, at4 + slice, ORDER);
            b = LongVector.fromMemorySegment(LONGS, planes, at5 + slice, ORDER);
            if (INVERTS) {
                a = a.lanewise(XOR, sign4);
                b = b.lanewise(XOR, sign5);
            }
            odd = a.lanewise(XOR, b);
            firstTwo = a.and(b).or(odd.and(ones));
            ones = ones.lanewise(XOR, odd);
            a = LongVector.fromMemorySegment(LONGS, planes, at6 + slice, ORDER);
            b = LongVector.fromMemorySegment(LONGS, planes, at7 + slice, ORDER);
            if (INVERTS) {
                a = a.lanewise(XOR, sign6);
                b = b.lanewise(XOR, sign7);
            }
            odd = a.lanewise(XOR, b);
            secondTwo = a.and(b).or(odd.and(ones));
            ones = ones.lanewise(XOR, odd);
            odd = firstTwo.lanewise(XOR, secondTwo);
            LongVector secondFour = firstTwo.and(secondTwo).or(odd.and(twos));
            twos = twos.lanewise(XOR, odd);

            LongVector fours = LongVector.fromMemorySegment(LONGS, scratch, 2 * COUNTER_BYTES + slice, ORDER);
            odd = firstFour.lanewise(XOR, secondFour);
            firstFour.and(secondFour).or(odd.and(fours)).intoMemorySegment(scratch, at + slice, ORDER);
            ones.intoMemorySegment(scratch, slice, ORDER);
            twos.intoMemorySegment(scratch, COUNTER_BYTES + slice, ORDER);
            fours.lanewise(XOR, odd).intoMemorySegment(scratch, 2 * COUNTER_BYTES + slice, ORDER);
        }
    }
}
