package dev.kith;

import static dev.kith.internal.segment.EveryMethod.Data.gaussian;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.internal.segment.EveryMethod;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;

/** A JVM without the vector module builds the same indexes and finds the same rows, bit for bit. */
@Tag("kernels")
@DisabledIfSystemProperty(named = "kernels", matches = "scalar")
class SameAnswersTest {
    static final class Fingerprints {
        private Fingerprints() {}

        public static void main(String[] arguments) {
            all().forEach(System.out::println);
        }

        static List<String> all() {
            return EveryMethod.Data.methods()
                    .flatMap(method -> Stream.of(Metric.EUCLIDEAN, Metric.COSINE)
                            .map(metric -> Index.builder()
                                    .method(method)
                                    .metric(metric)
                                    .build(gaussian(1000, 37, 0))))
                    .map(index -> index + " "
                            + index.searchAll(
                                            gaussian(30, 37, 1),
                                            Query.nearest(10).effort(2))
                                    .hashCode())
                    .toList();
        }
    }

    @Test
    void withoutTheVectorModuleAndWithOneHint() throws Exception {
        Child scalar = Child.startOptimizing(Fingerprints.class);
        List<String> here = Fingerprints.all();
        String printed = scalar.finish(0);
        assertThat(printed.lines().filter(line -> line.startsWith("Index"))).containsExactlyElementsOf(here);
        assertThat(printed).containsOnlyOnce("--add-modules jdk.incubator.vector");
    }
}
