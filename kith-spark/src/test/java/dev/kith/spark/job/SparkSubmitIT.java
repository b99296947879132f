package dev.kith.spark.job;

import static dev.kith.spark.LocalSpark.SPARK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Metric;
import dev.kith.Query;
import dev.kith.spark.Points;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.spark.launcher.JavaModuleOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The one jar, through Spark's own entry point, on a standalone cluster of two executor JVMs on loopback. */
class SparkSubmitIT {
    private static final String QUICK_JIT = "-XX:TieredStopAtLevel=1";

    @TempDir
    Path home;

    @Test
    void theJarJoinsOnExecutorsThatHaveOnlySpark() throws IOException, InterruptedException {
        Points stored = Points.lattice(4_000, 3, 1);
        Points queries = Points.of(3_000, 3, 2, random -> random.nextDouble(-7, 7));
        stored.frame(2).write().parquet(home.resolve("stored").toString());
        queries.frame(2).write().parquet(home.resolve("queries").toString());

        String log = submit("stored --queries queries -k 6 --block-bytes 32000 -o pairs");

        assertThat(log).contains("by the plan SPACE").containsPattern("Finished task .*\\(executor \\d\\)");
        assertThat(log).doesNotContain("(executor driver)");
        assertThat(Points.pairs(SPARK.read().parquet(home.resolve("pairs").toString())))
                .isEqualTo(stored.neighborsOf(queries, Metric.EUCLIDEAN, Query.nearest(6)));
    }

    private String submit(String arguments) throws IOException, InterruptedException {
        Path jars = installSpark();
        Stream<String> words = Stream.of(
                        List.of(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "-Xmx512m",
                                QUICK_JIT),
                        List.of(JavaModuleOptions.defaultModuleOptionArray()),
                        List.of("-cp", jars + File.separator + "*", "org.apache.spark.deploy.SparkSubmit"),
                        List.of("--master", "local-cluster[2,1,512]"),
                        Stream.of(
                                        "driver.host=127.0.0.1",
                                        "driver.bindAddress=127.0.0.1",
                                        "ui.enabled=false",
                                        "executor.memory=512m",
                                        "serializer=org.apache.spark.serializer.KryoSerializer",
                                        "executor.extraJavaOptions=" + QUICK_JIT,
                                        "network.timeout=1h")
                                .flatMap(setting -> Stream.of("--conf", "spark." + setting))
                                .toList(),
                        List.of(Path.of("target", "kith-spark.jar")
                                .toAbsolutePath()
                                .toString()),
                        List.of(arguments.split(" ", -1)))
                .flatMap(List::stream);
        Path log = Path.of("target", "spark-submit.log");
        ProcessBuilder builder = new ProcessBuilder(words.toList())
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment()
                .putAll(Map.of(
                        "SPARK_HOME",
                        home.toString(),
                        "SPARK_SCALA_VERSION",
                        "2.13",
                        "JAVA_HOME",
                        System.getProperty("java.home")));
        Process process = builder.start();
        try {
            assertThat(process.waitFor(20, TimeUnit.MINUTES)).isTrue();
            assertThat(process.exitValue())
                    .as("the exit status; see %s", log.toAbsolutePath())
                    .isZero();
            return Files.readString(log);
        } finally {
            process.descendants().forEach(ProcessHandle::destroy);
            process.destroy();
        }
    }

    /** Lays out what a Spark distribution has: a folder of jars, with nothing of Kith's. */
    private Path installSpark() throws IOException {
        Path jars = Files.createDirectory(home.resolve("jars"));
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            Path jar = Path.of(entry);
            if (jar.getFileName().toString().matches("(?!kith|picocli|ejml).*\\.jar")) {
                Files.createSymbolicLink(jars.resolve(jar.getFileName()), jar);
            }
        }
        return jars;
    }
}
