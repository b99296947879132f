package dev.kith.internal.file;

import static dev.kith.internal.segment.EveryMethod.Data.gaussian;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Query;
import dev.kith.Vectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Files that an earlier Kith wrote must open with the answers that it gave. To add a sample, add a line here and run
 * this test: it writes what is missing, and fails that once. A sample of a released version is never written again.
 */
@Tag("kernels")
class SampleFilesTest {
    private static final Path FOLDER = Path.of("src/test/resources/format-1");
    private static final int ROWS = 500;
    private static final int COLUMNS = 6;

    /** A graph of format 1 with codes is built and measured anew when it is opened. */
    private static final String REBUILT = "hnsw";

    private static final int RECALL_LINE = 2;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            plain-scan | scan                  | manhattan
            coded-scan | scan                  | euclidean
            kd-tree    | kd-tree               | euclidean
            ball-tree  | ball-tree             | cosine
            hnsw       | hnsw:degree=8         | cosine
            raw-hnsw   | hnsw:degree=8         | chebyshev
            ivf        | ivf                   | dot
            pq         | pq                    | euclidean
            rotated-pq | pq:bits=8,rotate=true | euclidean
            lsh        | lsh:tables=4          | euclidean
            """)
    void aSampleGivesItsAnswers(String name, Method method, Metric metric) throws IOException {
        Path file = FOLDER.resolve(name + ".kith");
        Path answers = FOLDER.resolve(name + ".txt");
        if (!Files.exists(file)) {
            Index index = sample(method, metric);
            Files.createDirectories(FOLDER);
            index.save(file);
            Files.write(answers, answers(index));
            fail("%s was missing; it has been written, and should be committed with its answers", file);
        }
        try (Index index = Index.open(file)) {
            assertThat(index.method().name()).isEqualTo(method.name());
            List<String> expected = new ArrayList<>(Files.readAllLines(answers));
            if (name.equals(REBUILT)) {
                assertThat(index.recall().orElseThrow().value()).isGreaterThanOrEqualTo(0.99);
                expected.set(RECALL_LINE, answers(index).get(RECALL_LINE));
            }
            assertThat(answers(index)).isEqualTo(expected);
        }
    }

    /** An index with listed ids, a calibration, a removed row, a second segment and a buffer. */
    private static Index sample(Method method, Metric metric) {
        Index index = Index.builder()
                .method(method)
                .metric(metric)
                .targetRecall(0.99)
                .build(
                        gaussian(ROWS, COLUMNS, 0),
                        LongStream.range(0, ROWS).map(row -> 3 * row).toArray());
        index.add(gaussian(70, COLUMNS, 1));
        index.put(6, gaussian(1, COLUMNS, 2).row(0));
        return index;
    }

    private static List<String> answers(Index index) {
        Vectors queries = gaussian(8, COLUMNS, 2);
        Stream<Object> facts =
                Stream.of(index, index.nextId(), index.recall().orElseThrow().value());
        Stream<Object> found = IntStream.range(0, queries.size())
                .mapToObj(query -> index.search(queries.row(query), Query.nearest(5)));
        return Stream.concat(facts, found).map(String::valueOf).toList();
    }
}
