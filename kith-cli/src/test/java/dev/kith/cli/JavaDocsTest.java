package dev.kith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the Java blocks of a page as one program. A line that prints must print what its comment says. */
class JavaDocsTest {
    private static final Pattern BLOCK = Pattern.compile("(?s)```java\n(.*?)```");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "docs/formats.md",
                "docs/library.md",
                "docs/store.md",
                "docs/rows.md",
                "docs/prediction.md",
                "docs/diagnosis.md",
                "docs/outliers.md",
                "docs/imputation.md"
            })
    void theExamplesPrintWhatTheySay(String page, @TempDir Path directory) throws Exception {
        List<String> lines = BLOCK.matcher(Files.readString(Path.of("..", page)))
                .results()
                .flatMap(block -> block.group(1).lines())
                .toList();
        String imports =
                lines.stream().filter(line -> line.startsWith("import ")).collect(joining("\n"));
        String body = lines.stream().filter(line -> !line.startsWith("import ")).collect(joining("\n"));
        Files.writeString(
                directory.resolve("Page.java"), imports + "\nvoid main() throws Exception {\n" + body + "\n}");

        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        Path errors = directory.resolve("errors");
        Process process = new ProcessBuilder(java.toString(), "-cp", System.getProperty("java.class.path"), "Page.java")
                .directory(directory.toFile())
                .redirectError(errors.toFile())
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);

        assertThat(process.waitFor()).as(Files.readString(errors)).isZero();
        assertThat(output.lines())
                .isNotEmpty()
                .isEqualTo(lines.stream()
                        .filter(line -> line.contains("System.out.println"))
                        .map(line -> line.substring(line.indexOf("// ") + 3))
                        .toList());
    }
}
