package dev.kith.quantize;

import static dev.kith.kernel.CodeKernel.PANEL_ROWS;

import dev.kith.store.Memory;
import java.lang.foreign.MemorySegment;

/**
 * The centres of partitions, with codes by which a {@link CentreRanker} ranks them.
 *
 * @param points the centres, {@link Shape#stride} apart
 * @param errors how far each centre's code is from it
 */
public record Centres(Shape shape, int count, float[] points, MemorySegment codes, float[] errors) {
    public static Centres of(Shape shape, float[] points) {
        int count = (points.length - shape.newPoints(0).length) / shape.stride();
        int panels = Math.ceilDiv(count, PANEL_ROWS);
        MemorySegment codes = Memory.allocate(panels * shape.panelBytes());
        float[] errors = new float[count];
        float[] origin = shape.newPoints(1);
        Coder coder = new Coder(shape);
        for (int centre = 0; centre < count; centre++) {
            coder.code(points, centre * shape.stride(), origin, 0);
            coder.writeRow(codes, centre);
            errors[centre] = coder.error();
        }
        for (int position = count; position < panels * PANEL_ROWS; position++) {
            coder.writeNothing(codes, position);
        }
        return new Centres(shape, count, points, codes, errors);
    }
}
