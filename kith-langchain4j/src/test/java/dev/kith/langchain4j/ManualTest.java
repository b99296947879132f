package dev.kith.langchain4j;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManualTest {
    @Test
    void theExampleAnswersAsItSays(@TempDir Path directory) throws Exception {
        String example = Files.readString(Path.of("../docs/frameworks.md")).split("```(java)?\n", -1)[1];
        int body = example.indexOf('\n', example.lastIndexOf("\nimport ") + 1);
        Files.writeString(
                directory.resolve("Page.java"),
                example.substring(0, body) + "\nvoid main() throws Exception {" + example.substring(body) + "}");

        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Dai.djl.offline=true",
                        "-DOPT_OUT_TRACKING=true",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "Page.java")
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);

        assertThat(process.waitFor()).as(output).isZero();
        assertThat(example).contains("// " + output.lines().toList().getLast() + "\n");
    }
}
