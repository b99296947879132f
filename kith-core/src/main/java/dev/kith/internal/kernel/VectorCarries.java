package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.PlaneCounter.PLANE_BYTES;
import static dev.kith.internal.kernel.Species.LONGS;
import static dev.kith.internal.kernel.Species.ORDER;
import static jdk.incubator.vector.VectorOperators.XOR;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import jdk.incubator.vector.LongVector;

/** A template for {@link Specializer}. The seven adders are written out, since no vector may cross a call. */
final class VectorCarries implements CarryKernel {
    private static final boolean MAPPED = Specializer.constant(MethodHandles.lookup(), Boolean.class, 0);

    @Override
    public void add(MemorySegment planes, long base, int[] offsets, int start, MemorySegment carries) {
        Specializer.require(planes.isMapped() == MAPPED);
        for (int slice = 0; slice < PLANE_BYTES; slice += LONGS.vectorByteSize()) {
            long at = base + slice;
            LongVector ones = LongVector.broadcast(LONGS, -(start & 1));
            LongVector twos = LongVector.broadcast(LONGS, -(start >> 1 & 1));
            LongVector fours = LongVector.broadcast(LONGS, -(start >> 2));
            for (int i = 0; i < offsets.length; i += GROUP) {
                LongVector a = LongVector.fromMemorySegment(LONGS, planes, at + offsets[i], ORDER);
                LongVector b = LongVector.fromMemorySegment(LONGS, planes, at + offsets[i + 1], ORDER);
                LongVector odd = a.lanewise(XOR, b);
                LongVector firstTwo = a.and(b).or(odd.and(ones));
                ones = ones.lanewise(XOR, odd);

                a = LongVector.fromMemorySegment(LONGS, planes, at + offsets[i + 2], ORDER);
                b = LongVector.fromMemorySegment(LONGS, planes, at + offsets[i + 3], ORDER);
                odd = a.lanewise(XOR, b);
                LongVector secondTwo = a.and(b).or(odd.and(ones));
                ones = ones.lanewise(XOR, odd);

                odd = firstTwo.lanewise(XOR, secondTwo);
                LongVector firstFour = firstTwo.and(secondTwo).or(odd.and(twos));
                twos = twos.lanewise(XOR, odd);

                a = LongVector.fromMemorySegment(LONGS, planes, at + offsets[i + 4], ORDER);
                b = LongVector.fromMemorySegment(LONGS, planes, at + offsets[i + 5], ORDER);
                odd = a.lanewise(XOR, b);
                firstTwo = a.and(b).or(odd.and(ones));
                ones = ones.lanewise(XOR, odd);

                a = LongVector.fromMemorySegment(LONGS, planes, at + offsets[i + 6], ORDER);
                b = LongVector.fromMemorySegment(LONGS, planes, at + offsets[i + 7], ORDER);
                odd = a.lanewise(XOR, b);
                secondTwo = a.and(b).or(odd.and(ones));
                ones = ones.lanewise(XOR, odd);

                odd = firstTwo.lanewise(XOR, secondTwo);
                LongVector secondFour = firstTwo.and(secondTwo).or(odd.and(twos));
                twos = twos.lanewise(XOR, odd);

                odd = firstFour.lanewise(XOR, secondFour);
                LongVector eights = firstFour.and(secondFour).or(odd.and(fours));
                fours = fours.lanewise(XOR, odd);
                eights.intoMemorySegment(carries, (long) i * (PLANE_BYTES / GROUP) + slice, ORDER);
            }
        }
    }
}
