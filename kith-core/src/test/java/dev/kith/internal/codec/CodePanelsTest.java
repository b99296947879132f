package dev.kith.internal.codec;

import static dev.kith.internal.kernel.CodeKernel.PANEL_ROWS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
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
        PanelSweep sweep = new PanelSweep(panels);
        ScalarCode[] queries = new ScalarCode[PanelSweep.MAX_MEMBERS];
        Arrays.setAll(queries, _ -> new ScalarCode(layout));
        for (int members = 1; members <= queries.length; members++) {
            int[] rows = new Random(members).ints(members, 0, ROWS).toArray();
            sweep.reset(0);
            for (int member = 0; member < members; member++) {
                ScalarQuantizer.ofQueries(layout).code(points, rows[member], queries[member]);
                sweep.join(member, queries[member], PANELS, Float.MAX_VALUE);
            }
            sweep.run();
            for (int member = 0; member < members; member++) {
                assertThat(sweep.alive(member)).isEqualTo(0b111);
                for (int row = 0; row < ROWS; row++) {
                    double distance = distance(points, layout.stride(), rows[member], row);
                    double error = (double) errors[row] + queries[member].error;
                    // Only the upper end is proven. Adding the two halves of a dot product can raise it by one unit.
                    assertThat(Math.sqrt(Math.max(0, sweep.squares()[PanelSweep.start(member) + row])))
                            .isBetween(distance - 4 * error, distance + error);
                }
                float reach = errors[rows[member]] + queries[member].error;
                sweep.join(member, queries[member], PANELS, reach * reach);
            }
            sweep.run();
            for (int member = 0; member < members; member++) {
                assertThat(sweep.alive(member) & (1 << (rows[member] / PANEL_ROWS)))
                        .isNotZero();
            }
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
