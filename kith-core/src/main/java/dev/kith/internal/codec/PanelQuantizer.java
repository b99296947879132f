package dev.kith.internal.codec;

/** Encodes points at 8 bits a coordinate into {@link CodePanels}. */
public final class PanelQuantizer implements Quantizer {
    private final CodePanels panels;
    private final ScalarQuantizer quantizer;
    private final ScalarCode code;

    public PanelQuantizer(CodeLayout layout, CodePanels panels) {
        this.panels = panels;
        this.quantizer = ScalarQuantizer.ofRows(layout);
        this.code = new ScalarCode(layout);
    }

    @Override
    public void encode(float[] points, int point, int position) {
        quantizer.code(points, point, code);
        panels.write(position, code);
    }

    /** Encodes the point's residual from a centroid. */
    public void encodeResidual(float[] points, int point, float[] centroids, int centroid, int position) {
        quantizer.code(points, point, centroids, centroid, code);
        panels.write(position, code);
    }

    /** An upper bound of the distance between the last point and its code. */
    public float lastError() {
        return code.error;
    }
}
