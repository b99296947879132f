package dev.kith.cli.learn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Models that an earlier version saved must give the answers that it gave. The script {@code make} wrote both. */
class SampleModelsTest {
    private static final Path FOLDER = Path.of("src/test/resources/format-1");

    @ParameterizedTest
    @ValueSource(strings = {"classifier", "regressor", "hamming"})
    void opensAndGivesTheRecordedAnswers(String name) throws IOException {
        Run run = Run.kith("predict", FOLDER.resolve(name + ".kith"), FOLDER.resolve("new.csv"), "--explain");
        assertThat(run.lines()).isEqualTo(Files.readAllLines(FOLDER.resolve(name + ".answers.csv")));
    }
}
