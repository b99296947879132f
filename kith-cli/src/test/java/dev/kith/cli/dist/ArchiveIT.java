package dev.kith.cli.dist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.cli.Main;
import dev.kith.cli.Run;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The distribution archive, unpacked in a folder with a space in its name, and run through a link from another. */
class ArchiveIT {
    private static final String CITIES = "kith search examples/cities.csv --metric haversine ";

    private static Path home;
    private Shell shell;

    @BeforeAll
    static void unpack(@TempDir Path folder) throws Exception {
        Path programs = Files.createDirectory(folder.resolve("my programs"));
        Path archive = Path.of("target", "kith-" + Shell.VERSION + ".tar.gz").toAbsolutePath();
        Run.of(new ProcessBuilder("tar", "-xzf", archive.toString(), "-C", programs.toString()))
                .lines();
        home = programs.resolve("kith-" + Shell.VERSION);
    }

    @BeforeEach
    void link() throws IOException {
        Path folder = Files.createTempDirectory(home.getParent().getParent(), "work");
        Files.createSymbolicLink(folder.resolve("kith"), home.resolve("bin", "kith"));
        Files.createSymbolicLink(folder.resolve("examples"), home.resolve("examples"));
        shell = new Shell(folder);
    }

    static Stream<Path> pages() throws IOException {
        return Stream.concat(
                        Stream.of(Shell.PROJECT.resolve("README.md")), Shell.children(Shell.PROJECT.resolve("docs")))
                .filter(page -> page.toString().endsWith(".md"));
    }

    /** Commands in {@code sh} blocks name files that only the reader has, so they are parsed and not run. */
    @ParameterizedTest
    @MethodSource("pages")
    void theManualsCommandsDoWhatItShows(Path page) throws Exception {
        for (Transcript transcript : Transcript.of(page)) {
            transcript.check(shell);
        }
        for (String line : Transcript.blocks(page, "sh").flatMap(String::lines).toList()) {
            if (line.matches("(\\./)?kith .*")) {
                String[] words = line.replaceAll("^\\S+ +| +[#|<>] .*", "").split(" +", -1);
                assertThat(Main.commandLine(null).parseArgs(words).errors())
                        .as(line)
                        .isEmpty();
            }
        }
    }

    @Test
    void itHoldsTheWindowsScriptAndCompletesOptions() throws Exception {
        String complete = "source '" + home.resolve("completion", "kith.bash") + "'; COMP_WORDS=(kith search --met);"
                + " COMP_CWORD=2; COMP_LINE='kith search --met'; _complete_kith; echo ${COMPREPLY[@]}";

        assertThat(shell.run(complete).lines()).containsExactly("--metric --method");
        assertThat(home.resolve("bin", "kith.cmd")).content().contains("jvm.options", "\r\n");
        assertThat(shell.run("kith --version").lines()).containsExactly("kith " + Shell.VERSION);
    }

    /** A small job runs without the vector module, which the same JVM loads when it is wanted. */
    @Test
    void bothKernelsStartFromTheCacheQuietlyAndAgree() throws Exception {
        Run scalar = shell.run("KITH_JAVA_OPTS=-Xlog:class+load:file=scalar.log kith search examples/wine.csv");
        Run vector = shell.run(
                "KITH_JAVA_OPTS='-Dkith.scalar=false -Xlog:class+load:file=vector.log' kith search - < examples/wine.csv");

        assertThat(scalar.lines()).hasSize(1 + 178 * 10).isEqualTo(vector.lines());
        assertThat(scalar.err().lines()).singleElement().asString().contains("178 rows");
        assertThat(vector.err().lines()).hasSize(1);
        assertThat(shell.folder().resolve("scalar.log")).content().doesNotContain("jdk.incubator.vector.IntVector");
        assertThat(shell.folder().resolve("vector.log")).content().contains("jdk.incubator.vector.IntVector");
        for (String log : List.of("scalar.log", "vector.log")) {
            List<String> loaded = Files.readAllLines(shell.folder().resolve(log));
            assertThat(loaded).anyMatch(line -> line.endsWith(" picocli.CommandLine source: shared objects file"));
            assertThat(loaded).noneMatch(line -> line.contains(" io.jhdf.") || line.contains(" dev.hardwood."));
        }
    }

    /** The JVM knows a container's limit under any version of cgroups, as it knows this flag. */
    @Test
    void theLimitOfTheHeapIsLeftToTheJvm() throws Exception {
        Run run = shell.run("KITH_JAVA_OPTS='-XX:MaxRAM=1g -XX:+PrintFlagsFinal' kith --version");

        String bytes = run.err().replaceFirst("(?s).* MaxHeapSize += (\\d+).*", "$1");
        assertThat(Long.parseLong(bytes) / 0x1p30).isBetween(0.85, 0.91);
    }

    @Test
    void argumentsKeepTheirAccentsInTheCLocale() throws Exception {
        Run run = shell.run("LC_ALL=C " + CITIES + "--point 47,8 --show name --where name=$'Z\\303\\274rich'");

        assertThat(run.lines()).hasSize(2).last().asString().endsWith(",Zürich");
    }

    @Test
    void aLargeOutputStreamsThroughASmallHeap() throws Exception {
        for (String all : List.of("-k 2924", "--radius 3e7")) {
            Run run = shell.run("KITH_JAVA_OPTS=-Xmx48m " + CITIES + all + " | wc -l");
            assertThat(run.out().strip()).as(run.err()).isEqualTo(String.valueOf(1 + 2925 * 2924));
        }
    }

    @Test
    void aClosedPipeIsQuietAndAFullDiskIsNot() throws Exception {
        Run run = shell.run(CITIES + "-k 200 | head -1");

        assertThat(run.lines()).containsExactly("query,rank,id,distance");
        assertThat(run.err()).doesNotContain("kith:");
        if (Files.exists(Path.of("/dev/full"))) {
            assertThat(shell.run(CITIES + "> /dev/full").error(1)).contains("cannot write");
        }
    }

    @Test
    void runningOutOfMemorySaysWhatToChange() throws Exception {
        assertThat(shell.run("KITH_JAVA_OPTS=-Xmx24m kith outliers examples/cities.csv -k 2000 -o all.csv")
                        .error(1))
                .contains("out of memory", "KITH_JAVA_OPTS=-Xmx");
        assertThat(shell.run("KITH_JAVA_OPTS=-XX:MaxDirectMemorySize=20k " + CITIES)
                        .error(1))
                .contains("out of memory for the rows");
        assertThat(shell.folder()).isDirectoryNotContaining("glob:**all.csv*");
    }

    @Test
    void aKilledAddLeavesTheOldOrTheNewIndex() throws Exception {
        String add = "cp old.kith cities.kith && exec kith add cities.kith examples/cities.csv";
        String search = "kith search cities.kith --point 0,0 -k 9999 --show name";
        shell.run("kith index examples/cities.csv -o old.kith --metric haversine && cp old.kith cities.kith")
                .lines();
        List<String> before = shell.run(search).lines();
        long start = System.nanoTime();
        shell.run(add).lines();
        long nanos = System.nanoTime() - start;
        List<String> after = shell.run(search).lines();
        assertThat(after).hasSize(2 * before.size() - 1);

        Random random = new Random(1);
        for (int kill = 0; kill < 4; kill++) {
            shell.run("cp old.kith cities.kith").lines();
            Process adding = shell.program("exec kith add cities.kith examples/cities.csv")
                    .redirectError(Redirect.DISCARD)
                    .start();
            Thread.sleep(Duration.ofNanos(random.nextLong(nanos / 2, nanos)));
            adding.destroyForcibly().waitFor();
            assertThat(shell.run(search).lines()).isIn(before, after);
        }
        shell.run(add).lines();
        assertThat(shell.run(search).lines()).isEqualTo(after);
    }
}
