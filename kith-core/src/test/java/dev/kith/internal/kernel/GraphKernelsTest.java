package dev.kith.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The kernels in use give the bits of their scalar twins. */
@Tag("kernels")
class GraphKernelsTest {
    private final Random random = new Random(1);

    @ParameterizedTest
    @ValueSource(ints = {64, 192, 4288})
    void onNodes(int dimensions) {
        NodeLayout layout = NodeLayout.of(dimensions, 32);
        byte[] bytes = new byte[layout.bytes()];
        random.nextBytes(bytes);
        MemorySegment node = Arena.ofAuto().allocateFrom(Layouts.BYTE, bytes);
        float[] factors = gaussian(NodeLayout.BLOCK_EDGES);
        for (int edge = 0; edge < factors.length; edge++) {
            int packed = PackedHalves.pack(factors[edge], PackedHalves.round(random.nextFloat()));
            node.set(Layouts.INT, layout.block(0) + NodeLayout.FACTORS + 4L * edge, packed);
        }
        float[] point = gaussian(dimensions);
        Function<NodeKernel, List<?>> run = kernel -> {
            byte[] tables = new byte[4 * dimensions];
            kernel.fillTables(point, 256f * NodeKernel.middle(dimensions) / 12, tables);
            float[] estimates = new float[NodeLayout.BLOCK_EDGES];
            int below = kernel.estimate(node, layout.block(0), tables, 0.5f, 3, 4, new int[NodeKernel.SUMS], estimates);
            float dot = kernel.dot(node, NodeLayout.OWN_CODE, point, new float[DenseKernel.STRIPES]);
            int[] keys = new Random(2).ints(48).toArray();
            return List.of(
                    Arrays.toString(tables),
                    Arrays.toString(estimates),
                    below,
                    dot,
                    kernel.argMin(estimates),
                    kernel.min(keys, 48));
        };
        assertThat(run.apply(NodeKernel.of(dimensions, node))).isEqualTo(run.apply(new ScalarNodes(dimensions)));
    }

    @ParameterizedTest
    @ValueSource(ints = {64, 192})
    void onEdges(int dimensions) {
        MemorySegment points = Arena.ofAuto().allocateFrom(Layouts.FLOAT, gaussian(2 * dimensions));
        float[] origin = gaussian(dimensions);
        float[] matrix = gaussian(7 * dimensions / 2);
        int[] pairs = IntStream.range(0, matrix.length)
                .map(i -> Float.floatToRawIntBits(matrix[i]) & ~0x4000)
                .toArray();
        Function<EdgeKernel, List<?>> run = kernel -> {
            float[] stripes = new float[2 * DenseKernel.STRIPES];
            float[] residual = new float[dimensions];
            int[][] directions = new int[2][dimensions / 2];
            for (int i = 0; i < 2; i++) {
                float square = kernel.subtract(points, 4L * i * dimensions, origin, residual, stripes);
                kernel.round(residual, EdgeKernel.UNIT / (float) Math.sqrt(square), directions[i]);
            }
            byte[] signs = new byte[dimensions];
            kernel.signs(residual, origin, signs, 1, 8, stripes);
            float[] products = new float[dimensions];
            kernel.project(origin, 3, pairs, 7, products);
            float[] first = Arrays.copyOf(origin, dimensions / 2);
            float[] next = new float[dimensions];
            kernel.butterfly(first, residual, 5, origin, 9, next);
            return List.of(
                    kernel.dot(directions[0], directions[1]),
                    Arrays.deepToString(new Object[] {signs, stripes, products, first, next}));
        };
        assertThat(run.apply(EdgeKernel.INSTANCE)).isEqualTo(run.apply(new ScalarEdges()));
    }

    private float[] gaussian(int count) {
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = (float) random.nextGaussian();
        }
        return values;
    }
}
