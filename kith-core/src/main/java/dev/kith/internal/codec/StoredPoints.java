package dev.kith.internal.codec;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** Points that lie in memory, one after another. */
record StoredPoints(MemorySegment data, CodeLayout layout) implements PointSource {
    static final ValueLayout.OfFloat FLOAT = ValueLayout.JAVA_FLOAT;

    @Override
    public int size() {
        return (int) (data.byteSize() / Float.BYTES / layout.stride());
    }

    @Override
    public Reader reader() {
        return new Reader() {
            private float[] points = new float[0];

            @Override
            public float[] read(int[] list, int from, int to) {
                int stride = layout.stride();
                if (points.length < (to - from) * stride) {
                    points = layout.newPoints(to - from);
                }
                for (int i = from; i < to; i++) {
                    MemorySegment.copy(
                            data, FLOAT, (long) list[i] * stride * Float.BYTES, points, (i - from) * stride, stride);
                }
                return points;
            }
        };
    }
}
