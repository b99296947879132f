package dev.kith.internal.cluster;

import static dev.kith.internal.kernel.CodeKernel.PANEL_ROWS;

import dev.kith.internal.codec.CodeLayout;
import dev.kith.internal.codec.CodePanels;
import dev.kith.internal.codec.ScalarCode;
import dev.kith.internal.codec.ScalarQuantizer;

/** The centres of partitions, with codes by which a {@link CentroidRanker} ranks them. */
public final class Centroids {
    private final CodeLayout shape;
    private final float[] points;

    final CodePanels panels;

    /** How far each centre's code is from it. */
    final float[] errors;

    public Centroids(CodeLayout shape, float[] points) {
        int count = points.length / shape.stride();
        int panelCount = Math.ceilDiv(count, PANEL_ROWS);
        this.shape = shape;
        this.points = points;
        this.panels = CodePanels.allocate(shape, panelCount);
        this.errors = new float[count];
        ScalarQuantizer coder = ScalarQuantizer.ofRows(shape);
        ScalarCode code = new ScalarCode(shape);
        for (int centre = 0; centre < count; centre++) {
            coder.code(points, centre, code);
            panels.write(centre, code);
            errors[centre] = code.error;
        }
        for (int position = count; position < panelCount * PANEL_ROWS; position++) {
            panels.writeNothing(position);
        }
    }

    public CodeLayout shape() {
        return shape;
    }

    public int count() {
        return errors.length;
    }

    /** The centres, {@link CodeLayout#stride} apart. */
    public float[] points() {
        return points;
    }
}
