package dev.kith.internal.codec;

import static dev.kith.internal.kernel.CodeKernel.PANEL_ROWS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CodePanelsTest {
    private static final int PANELS = 3;
    private static final int ROWS = PANELS * PANEL_ROWS;

    @ParameterizedTest
    @ValueSource(ints = {1, 4, 5, 31, 32, 33, 100, 784})
    void aSweepIsWithinTheErrorsAndKeepsEveryRowWithinTheLimit(int dimensions) {
        CodeLayout layout = CodeLayout.of(dimensions);
        float[] points = points(layout, dimensions);
        CodePanels panels = CodePanels.allocate(layout, PANELS);
        ScalarCode code = new ScalarCode(layout);
        float[] errors = new float[ROWS];
        for (int row = 0; row < ROWS; row++) {
            ScalarQuantizer.ofRows(layout).code(points, row, code);
            panels.write(row, code);
            errors[row] = code.error;
        }
        float[] squares = new float[ROWS];
        for (int query = 0; query < ROWS; query += 5) {
            ScalarQuantizer.ofQueries(layout).code(points, query, code);
            assertThat((int) panels.sweep(code, 0, PANELS, Float.MAX_VALUE, squares, 0))
                    .isEqualTo(0b111);
            for (int row = 0; row < ROWS; row++) {
                assertThat(Math.sqrt(Math.max(0, squares[row])))
                        .isCloseTo(
                                distance(points, layout.stride(), query, row),
                                within((double) errors[row] + code.error));
            }
            float reach = errors[query] + code.error;
            assertThat(panels.sweep(code, 0, PANELS, reach * reach, squares, 0) & (1 << (query / PANEL_ROWS)))
                    .isNotZero();
        }
    }

    /** Every third point has one towering coordinate, which takes a code to the end of its range. */
    private static float[] points(CodeLayout layout, int dimensions) {
        Random random = new Random(dimensions);
        float[] points = layout.newPoints(ROWS);
        for (int row = 0; row < ROWS; row++) {
            for (int i = 0; i < dimensions; i++) {
                points[row * layout.stride() + i] = (float) random.nextGaussian();
            }
            points[row * layout.stride() + random.nextInt(dimensions)] *= row % 3 == 0 ? 1e4f : 1;
        }
        return points;
    }

    private static double distance(float[] points, int stride, int left, int right) {
        double square = 0;
        for (int i = 0; i < stride; i++) {
            square += Math.pow((double) points[left * stride + i] - points[right * stride + i], 2);
        }
        return Math.sqrt(square);
    }
}
