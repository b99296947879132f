package dev.kith.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocsTest {
    private static final String PROGRAM = """
            import dev.kith.Metric;
            import dev.kith.spark.*;
            import org.apache.spark.sql.*;

            public class Examples {
                public static void run(SparkSession spark, String folder, java.io.PrintStream out) {
                    // Spark shows tables on Scala's console.
                    scala.Console.withOut(out, () -> {
                        try {
                            %s
                        } catch (java.io.IOException e) {
                            throw new java.io.UncheckedIOException(e);
                        }
                        return null;
                    });
                }
            }
            """;

    @Test
    void theExamplesPrintWhatThePageShows(@TempDir Path folder) throws Exception {
        String page = Files.readString(Path.of("..", "docs", "spark.md"));
        String code = blocks(page, "java");
        Path source = Files.writeString(folder.resolve("Examples.java"), PROGRAM.replace("%s", code));
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-cp",
                                System.getProperty("java.class.path"),
                                source.toString()))
                .isZero();

        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            Method run =
                    loader.loadClass("Examples").getMethod("run", SparkSession.class, String.class, PrintStream.class);
            run.invoke(null, LocalSpark.SPARK, folder.toString(), new PrintStream(printed, true, UTF_8));
        }
        assertThat(printed.toString(UTF_8)).isNotBlank().isEqualToIgnoringNewLines(blocks(page, "text"));
    }

    private static String blocks(String page, String language) {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(page)
                .results()
                .map(block -> block.group(1))
                .collect(Collectors.joining());
    }
}
