package dev.kith.cli.dist;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.cli.Run;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a user does with a fresh copy of the source: run {@code ./kith}, and install the libraries. */
class CloneIT {
    private static final String VECTOR_FLAG = "--add-modules jdk.incubator.vector";

    @TempDir
    static Path folder;

    private static Shell clone;
    private static Run twoFirstCalls;

    /** Compiling is slow, so both tests use this one build. */
    @BeforeAll
    static void copyAndBuild() throws Exception {
        clone = new Shell(Files.createDirectory(folder.resolve("a clone")));
        clone.run("tar -C '" + Shell.PROJECT + "' --exclude=target --exclude=.git -cf - . | tar -xf -")
                .lines();
        twoFirstCalls = clone.run("./kith --version & first=$!; ./kith --version && wait $first");
    }

    @Test
    void theLauncherBuildsOnceForTwoCallsAndAgainAfterAChange() throws Exception {
        assertThat(twoFirstCalls.lines()).containsExactly("kith " + Shell.VERSION, "kith " + Shell.VERSION);
        assertThat(twoFirstCalls.err()).isEqualTo("Building Kith...\n");
        assertThat(clone.run("cd examples && ../kith search wine.csv").err()).startsWith("wine.csv: 178 rows");

        Path broken = Files.writeString(clone.folder().resolve("kith-cli/src/main/java/Broken.java"), "}");
        Run changed = clone.run("./kith --version");
        Files.delete(broken);
        assertThat(changed.error(1)).contains("could not be built");
        assertThat(changed.err()).contains("Broken.java");
    }

    @Test
    void anotherProjectRunsTheReadmesExampleOnTheInstalledLibraries() throws Exception {
        Path repository = repositoryWithoutKith();
        String maven = "mvn -B -q -ntp -Dmaven.repo.local='" + repository + "' ";
        succeed(clone.run(maven + "install -Dquick -Dlauncher -Dmaven.test.skip -pl kith-learn,kith-io -am"));
        for (String module : List.of("kith-core", "kith-learn", "kith-io")) {
            checkArtifacts(repository.resolve("dev/kith", module, Shell.VERSION), module + "-" + Shell.VERSION);
        }

        Shell consumer = new Shell(clone.folder().resolve("kith-cli/src/test/consumer"));
        List<String> expected = writeExample(consumer.folder().resolve("src/main/java"));
        succeed(consumer.run(maven + "-Dkith.version=" + Shell.VERSION
                + " compile dependency:build-classpath -Dmdep.outputFile=libraries"));
        for (String launch : List.of("-cp \"$path\" example.App", "-p \"$path\" -m example/example.App")) {
            String java = "path=target/classes:$(<libraries); \"$JAVA_HOME/bin/java\" ";
            Run vector = consumer.run(java + VECTOR_FLAG + " " + launch);
            Run scalar = consumer.run(java + launch);

            assertThat(vector.lines()).isEqualTo(expected).isEqualTo(scalar.lines());
            assertThat(vector.err().lines()).containsExactly(Shell.INCUBATOR);
            assertThat(scalar.err()).containsOnlyOnce(VECTOR_FLAG);
        }
    }

    /** A Maven repository that links to everything in the user's but Kith, so nothing is fetched twice or left there. */
    private static Path repositoryWithoutKith() throws IOException {
        Path shared = Path.of(System.getProperty("maven.repository"));
        Path repository = folder.resolve("repository");
        Files.createDirectories(repository.resolve("dev/kith"));
        for (Path parent : List.of(shared, shared.resolve("dev"))) {
            for (Path group : Shell.children(parent).toList()) {
                Path link = repository.resolve(shared.relativize(group));
                if (!Files.exists(link)) {
                    Files.createSymbolicLink(link, group);
                }
            }
        }
        return repository;
    }

    private static void checkArtifacts(Path installed, String name) throws IOException {
        assertThat(ModuleFinder.of(installed.resolve(name + ".jar")).findAll())
                .singleElement()
                .matches(module -> !module.descriptor().isAutomatic());
        try (ZipFile sources =
                        new ZipFile(installed.resolve(name + "-sources.jar").toFile());
                ZipFile javadoc =
                        new ZipFile(installed.resolve(name + "-javadoc.jar").toFile())) {
            assertThat(sources.getEntry("module-info.java")).isNotNull();
            assertThat(javadoc.stream()).anyMatch(entry -> entry.getName().endsWith("package-summary.html"));
        }
    }

    /** Writes the README's first Java block as a module that uses all three libraries, and returns what it prints. */
    private static List<String> writeExample(Path sources) throws IOException {
        String example = Transcript.blocks(Shell.PROJECT.resolve("README.md"), "java")
                        .findFirst()
                        .orElseThrow() + """
                var wine = dev.kith.io.Table.read(java.nio.file.Path.of("../../../../examples/wine.csv"));
                System.out.println(wine.size() + " " + dev.kith.learn.Scaling.ROBUST); // 178 robust
                """;
        String imports =
                example.lines().filter(line -> line.startsWith("import ")).collect(joining("\n"));
        String body =
                example.lines().filter(line -> !line.startsWith("import ")).collect(joining("\n"));
        Files.writeString(
                Files.createDirectories(sources.resolve("example")).resolve("App.java"),
                "package example;\n" + imports
                        + "\npublic class App { public static void main(String[] a) throws Exception {\n" + body
                        + "\n}}");
        Files.writeString(
                sources.resolve("module-info.java"),
                "module example { requires dev.kith.io; requires dev.kith.learn; }");
        return example.lines()
                .filter(line -> line.contains("System.out.println"))
                .map(line -> line.substring(line.indexOf("// ") + 3))
                .toList();
    }

    private static void succeed(Run maven) {
        assertThat(maven.status()).as(maven.out() + maven.err()).isZero();
    }
}
