package dev.kith.internal.cluster;

import static dev.kith.internal.kernel.CodeKernel.PANEL_ROWS;

import dev.kith.internal.codec.CodeLayout;
import dev.kith.internal.codec.CodePanels;
import dev.kith.internal.codec.PanelQuantizer;

/** The centroids of partitions, with codes by which a {@link CentroidRanker} ranks them. */
public final class Centroids {
    private final CodeLayout layout;
    private final float[] points;

    final CodePanels panels;

    /** How far each centroid's code is from it. */
    final float[] errors;

    public Centroids(CodeLayout layout, float[] points) {
        int count = points.length / layout.stride();
        int panelCount = Math.ceilDiv(count, PANEL_ROWS);
        this.layout = layout;
        this.points = points;
        this.panels = CodePanels.allocate(layout, panelCount);
        this.errors = new float[count];
        PanelQuantizer encoder = new PanelQuantizer(layout, panels);
        for (int centroid = 0; centroid < count; centroid++) {
            encoder.encode(points, centroid, centroid);
            errors[centroid] = encoder.lastError();
        }
        for (int position = count; position < panelCount * PANEL_ROWS; position++) {
            panels.writeNothing(position);
        }
    }

    public CodeLayout layout() {
        return layout;
    }

    public int count() {
        return errors.length;
    }

    /** The centroids, {@link CodeLayout#stride} apart. */
    public float[] points() {
        return points;
    }
}
