package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/** The scalar twin of {@link VectorCarries}. It adds one plane at a time. */
final class ScalarCarries implements CarryKernel {
    @Override
    public void add(MemorySegment planes, long[] offsets, int bytes, MemorySegment scratch, long at) {
        for (long slice = 0; slice < bytes; slice += Long.BYTES) {
            long ones = scratch.get(Layouts.LONG, slice);
            long twos = scratch.get(Layouts.LONG, COUNTER_BYTES + slice);
            long fours = scratch.get(Layouts.LONG, 2 * COUNTER_BYTES + slice);
            long eights = 0;
            for (long offset : offsets) {
                long plane = planes.get(Layouts.LONG, (offset & ~1) + slice) ^ -(offset & 1);
                eights |= plane & ones & twos & fours;
                fours ^= plane & ones & twos;
                twos ^= plane & ones;
                ones ^= plane;
            }
            scratch.set(Layouts.LONG, slice, ones);
            scratch.set(Layouts.LONG, COUNTER_BYTES + slice, twos);
            scratch.set(Layouts.LONG, 2 * COUNTER_BYTES + slice, fours);
            scratch.set(Layouts.LONG, at + slice, eights);
        }
    }
}
