package dev.kith.cli.dist;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A command in a {@code console} block of the manual, and the lines under it, where {@code ...} stands for any. */
record Transcript(String command, List<String> shown) {
    static List<Transcript> of(Path page) throws IOException {
        return blocks(page, "console")
                .flatMap(block -> Stream.of(block.split("(?m)^\\$ ", -1)).skip(1))
                .map(text -> text.strip().lines().toList())
                .map(lines -> new Transcript(lines.getFirst(), lines.subList(1, lines.size())))
                .toList();
    }

    /** The code blocks of a page in one language. */
    static Stream<String> blocks(Path page, String language) throws IOException {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(Files.readString(page))
                .results()
                .map(block -> block.group(1));
    }

    /** Runs the command as on a terminal, unless it goes into a pipe. The manual may leave out standard error. */
    void check(Shell shell) throws IOException, InterruptedException {
        boolean piped = command.matches(".*kith .* [|>] .*");
        Run run = shell.run("export KITH_JAVA_OPTS=-Dkith.terminal.stdout=" + !piped + "; " + command);
        String notes = run.err();
        boolean fails = shown.stream().anyMatch(line -> line.startsWith("kith: "));

        assertThat(run.status() != 0).as("failure of %s%n%s", command, notes).isEqualTo(fails);
        assertThat(notes).as(command).doesNotContain("WARNING");
        if (!shown.isEmpty()) {
            String expected = shown.stream()
                    .map(line -> line.equals("...") ? "(?s:.*)" : Pattern.quote(line + "\n"))
                    .collect(joining());
            String error = notes.substring(Math.max(0, notes.indexOf("kith: ")));
            assertThat(List.of(run.out(), notes + run.out(), run.out() + notes, error))
                    .as("%s should show%n%s", command, String.join("\n", shown))
                    .anyMatch(output -> output.matches(expected));
        }
    }
}
