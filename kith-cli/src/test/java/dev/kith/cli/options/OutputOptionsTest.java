package dev.kith.cli.options;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.cli.Main;
import dev.kith.cli.frame.Console;
import dev.kith.io.Table;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OutputOptionsTest {
    @TempDir
    Path folder;

    private final ByteArrayOutputStream errors = new ByteArrayOutputStream();

    private int run(Object... arguments) {
        Console console = new Console(
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                false,
                new PrintStream(errors, true, StandardCharsets.UTF_8),
                false);
        return Main.run(console, Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
    }

    private Path data() throws IOException {
        return Files.writeString(folder.resolve("data.csv"), "id,x,y\n007,0,p\nb,1.5,q\nc,4,p\n");
    }

    @ParameterizedTest
    @CsvSource({"x.parquet,50415231", "x.tsv,717565727909", "x.jsonl,7b22", "x.csv.gz,1f8b", "x.JSON.gz,1f8b"})
    void aFileIsWhatItsNameSays(String name, String start) throws IOException {
        Path file = folder.resolve(name);

        assertThat(run("search", data(), "-k", 1, "-o", file)).isZero();

        assertThat(HexFormat.of().formatHex(Files.readAllBytes(file))).startsWith(start);
        assertThat(Table.read(file).column("distance").numbers()).containsExactly(1.5, 1.5, 2.5);
        assertThat(Table.read(file).column("query").text(0)).isEqualTo("007");
    }

    @ParameterizedTest
    @ValueSource(strings = {"x.xlsx", "x.csv.zst", "x.h5.gz"})
    void theNameOfAnotherFormatIsRefused(String name) throws IOException {
        assertThat(run("search", data(), "-o", folder.resolve(name))).isEqualTo(2);

        assertThat(errors.toString(StandardCharsets.UTF_8)).contains("cannot write results as");
        assertThat(folder.toFile().list()).containsExactly("data.csv");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void twoOutputsCannotShareAFile() throws IOException {
        Path model = folder.resolve("m.kith");
        Path link = Files.createSymbolicLink(folder.resolve("link.html"), model);

        assertThat(run("train", data(), "--target", "y", "-o", model, "--report", model))
                .isEqualTo(2);
        assertThat(run("train", data(), "--target", "y", "-o", model, "--report", link))
                .isEqualTo(2);

        assertThat(errors.toString(StandardCharsets.UTF_8)).contains("give each its own file");
        assertThat(model).doesNotExist();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aDanglingLinkIsFollowed() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link.csv"), Path.of("results.csv"));

        assertThat(run("search", data(), "-o", link)).isZero();

        assertThat(link).isSymbolicLink();
        assertThat(folder.resolve("results.csv")).content().startsWith("query,");
    }
}
