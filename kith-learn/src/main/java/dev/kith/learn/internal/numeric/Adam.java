package dev.kith.learn.internal.numeric;

/** Gradient ascent that scales each weight's step by the size of its recent gradients (Kingma and Ba, 2015). */
public final class Adam {
    private static final float MEAN_MEMORY = 0.9f;
    private static final float SQUARE_MEMORY = 0.99f;
    private static final float TINY = 1e-8f;

    private final float[] weights;
    private final float[] means;
    private final float[] squares;
    private int steps;

    /** Climbs by changing a matrix in place. Its gradients must have the same stride. */
    public Adam(FloatMatrix matrix) {
        weights = matrix.values();
        means = new float[weights.length];
        squares = new float[weights.length];
    }

    /** Takes one step up the gradient, with a pull of {@code penalty} times each weight towards 0. */
    public void climb(FloatMatrix gradient, double penalty, double rate) {
        steps++;
        // The running means start at 0, which this undoes.
        float size =
                (float) (rate * Math.sqrt(1 - Math.pow(SQUARE_MEMORY, steps)) / (1 - Math.pow(MEAN_MEMORY, steps)));
        float pull = (float) penalty;
        float[] slopes = gradient.values();
        for (int i = 0; i < weights.length; i++) {
            float slope = slopes[i] - pull * weights[i];
            means[i] = MEAN_MEMORY * means[i] + (1 - MEAN_MEMORY) * slope;
            squares[i] = SQUARE_MEMORY * squares[i] + (1 - SQUARE_MEMORY) * slope * slope;
            weights[i] += size * means[i] / ((float) Math.sqrt(squares[i]) + TINY);
        }
    }
}
