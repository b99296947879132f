package dev.kith.benchmarks.spark;

import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.Command;
import dev.kith.benchmarks.frame.Folders;
import dev.kith.benchmarks.frame.Suite;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Starts a JVM with Spark for each of the cells {@code peers}, {@code scaling}, {@code costs} and {@code large}. */
public final class SparkSuite implements Suite {
    private static final List<String> OPENED =
            List.of("java.lang", "java.lang.invoke", "java.nio", "java.util", "sun.nio.ch", "jdk.internal.ref");

    @Override
    public void run(Bench bench) throws IOException {
        Path target = Folders.PROJECT.resolve("kith-benchmarks", "target");
        String classPath =
                target.resolve("classes") + File.pathSeparator + Files.readString(target.resolve("spark-classpath"));
        // A standalone worker looks for this folder of a distribution. Its executors get the class path above.
        Files.createDirectory(bench.scratch().resolve("jars"));
        for (String cell : List.of("peers", "scaling", "costs", "large")) {
            if (bench.includes(cell)) {
                Stream<?> words = Stream.of(
                                List.of(Path.of(System.getProperty("java.home"), "bin", "java"), "-Xmx4g"),
                                List.of("--add-modules=jdk.incubator.vector", "--enable-native-access=ALL-UNNAMED"),
                                List.of("--sun-misc-unsafe-memory-access=allow"),
                                OPENED.stream()
                                        .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
                                        .toList(),
                                List.of(
                                        "-cp",
                                        classPath,
                                        getClass().getPackageName() + ".Cells",
                                        cell,
                                        bench.scratch()),
                                bench.chosenSets())
                        .flatMap(List::stream);
                System.out.print(Command.of(words.toArray())
                        .environment("SPARK_LOCAL_IP", "127.0.0.1")
                        .environment("SPARK_HOME", bench.scratch().toString())
                        .environment("SPARK_SCALA_VERSION", "2.13")
                        .output());
            }
        }
    }
}
