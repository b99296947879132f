package dev.kith.internal.segment;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Vectors;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs a test once for each method. */
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest
@MethodSource("dev.kith.internal.segment.EveryMethod$Data#methods")
public @interface EveryMethod {
    /** Inputs that the tests of changing and saving share. */
    final class Data {
        private Data() {}

        public static Stream<Method> methods() {
            return Stream.of("auto", "scan", "kd-tree", "ball-tree", "hnsw", "ivf", "pq", "lsh")
                    .map(Method::parse);
        }

        /** An index of points on a line. */
        public static Index line(Method method, double... values) {
            return Index.builder().method(method).build(Vectors.of(values, 1));
        }

        public static Vectors gaussian(int size, int dimensions, long seed) {
            Random random = new Random(seed);
            float[] flat = new float[size * dimensions];
            for (int i = 0; i < flat.length; i++) {
                flat[i] = (float) random.nextGaussian();
            }
            return Vectors.of(flat, dimensions);
        }
    }
}
