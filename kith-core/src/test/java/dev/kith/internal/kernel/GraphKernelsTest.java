package dev.kith.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The kernels in use give the bits of their scalar twins. */
@Tag("kernels")
class GraphKernelsTest {
    private final Random random = new Random(1);

    @ParameterizedTest
    @ValueSource(ints = {64, 192, 4288})
    void onNodes(int dimensions) {
        NodeLayout layout = NodeLayout.of(dimensions, 32);
        byte[] bytes = new byte[3 * layout.bytes()];
        random.nextBytes(bytes);
        MemorySegment node = Arena.ofAuto().allocateFrom(Layouts.BYTE, bytes);
        float[] factors = gaussian(3 * NodeLayout.BLOCK_EDGES);
        for (int edge = 0; edge < factors.length; edge++) {
            long start = (long) edge / 32 * layout.bytes();
            int packed = PackedHalves.pack(factors[edge], PackedHalves.round(random.nextFloat()));
            node.set(Layouts.INT, start + layout.block(0) + NodeLayout.FACTORS + 4L * (edge % 32), packed);
            node.set(Layouts.FLOAT, start + NodeLayout.SCALE, 0x1p-31f * random.nextFloat());
            node.set(Layouts.FLOAT, start + NodeLayout.SQUARE, random.nextFloat());
        }
        float[] point = gaussian(dimensions);
        Function<NodeKernel, List<?>> run = kernel -> {
            byte[] tables = new byte[4 * dimensions];
            kernel.fillTables(point, 256f * NodeKernel.middle(dimensions) / 12, tables);
            NodeGroup group = new NodeGroup();
            for (int member : new int[] {2, 0, 1}) {
                group.offsets[group.size++] = (long) member * layout.bytes();
            }
            kernel.score(node, group, point, 3, 1);
            kernel.estimate(node, group, layout.block(0), tables, 0.5f);
            return List.of(Arrays.deepToString(new Object[] {tables, group.keys, group.estimates, group.targets}));
        };
        assertThat(run.apply(NodeKernel.of(dimensions, node))).isEqualTo(run.apply(new ScalarNodes(dimensions)));
    }

    @Test
    void onTheFrontier() {
        float[] estimates = gaussian(96);
        int[] tags = random.ints(64).toArray();
        Function<FrontierKernel, List<?>> run = kernel -> {
            int[] minima = new int[FrontierKernel.STRIPES];
            kernel.stripeMinima(tags, 48, minima);
            return List.of(
                    Arrays.toString(minima),
                    kernel.below(estimates, 32, 0.5f),
                    kernel.argMin(estimates, 32),
                    kernel.leastAbove(minima, minima[3]));
        };
        assertThat(run.apply(FrontierKernel.INSTANCE)).isEqualTo(run.apply(new ScalarFrontier()));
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
            kernel.project(origin, new int[] {0, 2, 3, 6, 5}, 4, pairs, 7, products);
            int[] dots = new int[EdgeKernel.DOTS];
            kernel.dots(
                    directions[0],
                    new int[][] {null, directions[1], directions[0], directions[0], directions[1]},
                    1,
                    dots);
            float[] first = Arrays.copyOf(origin, dimensions / 2);
            float[] next = new float[dimensions];
            kernel.butterfly(first, residual, 5, origin, 9, next);
            return List.of(
                    Arrays.toString(dots), Arrays.deepToString(new Object[] {signs, stripes, products, first, next}));
        };
        assertThat(run.apply(EdgeKernel.INSTANCE)).isEqualTo(run.apply(new ScalarEdges()));
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 64, 100, 784, ByteKernel.MAX_COLUMNS})
    void onBytes(int columns) {
        byte[] stored = new byte[2 * columns];
        byte[] point = new byte[columns];
        random.nextBytes(stored);
        random.nextBytes(point);
        if (columns == ByteKernel.MAX_COLUMNS) {
            Arrays.fill(stored, (byte) 255);
            Arrays.fill(point, Byte.MIN_VALUE);
        }
        MemorySegment rows = Arena.ofAuto().allocateFrom(Layouts.BYTE, stored);
        long expected = IntStream.range(0, columns)
                .mapToLong(i -> (stored[columns + i] & 255) - (point[i] + 128))
                .map(gap -> gap * gap)
                .sum();
        double[] distances = new double[1];
        ByteKernel.of(rows).distances(rows, new int[] {1}, 1, Byte.MIN_VALUE, point, distances);
        assertThat(distances).containsExactly(Math.sqrt((double) expected));
    }

    @ParameterizedTest
    @CsvSource({
        "LineFetcher,fetch",
        "VectorBytes,distances",
        "VectorNodes,score",
        "VectorNodes,sumNarrow",
        "VectorNodes,sumWide"
    })
    void loopsOverSegmentsAreTooLongToBeInlined(String kernel, String method) throws IOException {
        try (InputStream bytes = NodeKernel.class.getResourceAsStream(kernel + ".class")) {
            assertThat(ClassFile.of().parse(bytes.readAllBytes()).methods())
                    .filteredOn(model -> model.methodName().equalsString(method))
                    .singleElement()
                    .satisfies(model -> assertThat(model.findAttribute(Attributes.code())
                                    .orElseThrow()
                                    .codeLength())
                            .isGreaterThan(325));
        }
    }

    private float[] gaussian(int count) {
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = (float) random.nextGaussian();
        }
        return values;
    }
}
