package dev.kith.quantize;

import static dev.kith.kernel.CodeKernel.PANEL_ROWS;

/** The centres of partitions, with codes by which a {@link CentreRanker} ranks them. */
public final class Centres {
    private final Shape shape;
    private final float[] points;

    final Panels panels;

    /** How far each centre's code is from it. */
    final float[] errors;

    public Centres(Shape shape, float[] points) {
        int count = points.length / shape.stride();
        int panelCount = Math.ceilDiv(count, PANEL_ROWS);
        this.shape = shape;
        this.points = points;
        this.panels = Panels.allocate(shape, panelCount);
        this.errors = new float[count];
        Coder coder = Coder.ofRows(shape);
        Code code = new Code(shape);
        for (int centre = 0; centre < count; centre++) {
            coder.code(points, centre, code);
            panels.write(centre, code);
            errors[centre] = code.error;
        }
        for (int position = count; position < panelCount * PANEL_ROWS; position++) {
            panels.writeNothing(position);
        }
    }

    public Shape shape() {
        return shape;
    }

    public int count() {
        return errors.length;
    }

    /** The centres, {@link Shape#stride} apart. */
    public float[] points() {
        return points;
    }
}
