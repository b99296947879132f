package dev.kith.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Index;
import dev.kith.Neighbors;
import dev.kith.Vectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The same six points, as numpy, pandas, pyarrow and h5py write them. */
class FormatsTest {
    static final Path FOLDER = Path.of("src/test/resources/formats");
    static final double[][] POINTS = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}, {2, 3, 1}, {5, 6, 4}, {8, 9, 7}};

    static List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(FOLDER)) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void everyFileHoldsThePoints(Path file) {
        Vectors vectors = Table.read(file).features(Roles.SEARCH).vectors();

        assertThat(Tables.rows(vectors)).isDeepEqualTo(POINTS);
        Neighbors near = Index.of(vectors).search(new double[] {3, 4, 5}, 2);
        assertThat(near.ids()).containsExactly(1, 4);
    }

    @ParameterizedTest
    @MethodSource("files")
    void everyFileMatchesEveryOtherAsQueries(Path file) throws IOException {
        Layout layout =
                Layout.decode(Table.read(file).features(Roles.SEARCH).layout().encode());

        for (Path other : files()) {
            assertThat(Tables.rows(Table.read(other).matching(layout).vectors()))
                    .as("%s", other)
                    .isDeepEqualTo(POINTS);
        }
    }
}
