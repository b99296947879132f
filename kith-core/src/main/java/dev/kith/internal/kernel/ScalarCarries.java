package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.PlaneCounter.PLANE_BYTES;

import java.lang.foreign.MemorySegment;

/** The scalar twin of {@link VectorCarries}. It adds one plane at a time. */
final class ScalarCarries implements CarryKernel {
    @Override
    public void add(MemorySegment planes, long base, int[] offsets, int start, MemorySegment carries) {
        for (int slice = 0; slice < PLANE_BYTES; slice += Long.BYTES) {
            long ones = -(start & 1);
            long twos = -(start >> 1 & 1);
            long fours = -(start >> 2);
            for (int group = 0; group < offsets.length / GROUP; group++) {
                long eights = 0;
                for (int i = group * GROUP; i < (group + 1) * GROUP; i++) {
                    long plane = planes.get(Layouts.LONG, base + slice + offsets[i]);
                    eights |= plane & ones & twos & fours;
                    fours ^= plane & ones & twos;
                    twos ^= plane & ones;
                    ones ^= plane;
                }
                carries.set(Layouts.LONG, (long) group * PLANE_BYTES + slice, eights);
            }
        }
    }
}
