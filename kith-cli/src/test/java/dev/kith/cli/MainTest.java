package dev.kith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class MainTest {
    static Set<String> commands() {
        return Main.commandLine(null).getSubcommands().keySet();
    }

    @Test
    void theHelpListsEveryCommand() {
        assertThat(Run.kith("--help").out()).contains(commands());
        assertThat(Run.kith("--version").lines()).singleElement().asString().startsWith("kith ");
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyCommandHasExamplesThatParse(String command) {
        List<String> examples = Run.kith(command, "--help").lines().stream()
                .dropWhile(line -> !line.equals("Examples:"))
                .filter(line -> line.startsWith("  kith "))
                .toList();

        assertThat(examples).isNotEmpty();
        for (String example : examples) {
            String[] words = Pattern.compile("\"([^\"]*)\"|\\S+")
                    .matcher(example.substring("  kith ".length()))
                    .results()
                    .map(word -> Objects.requireNonNullElse(word.group(1), word.group()))
                    .toArray(String[]::new);
            assertThat(Main.commandLine(null).parseArgs(words).hasSubcommand()).isTrue();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            serch x                            | did you mean search
            search                             | DATA
            search x --metrc dot               | did you mean --metric
            search x --metric nearest          | there is no metric 'nearest'
            search x --method fast             | fast
            search x -k 0                      | at least 1
            search x -k two                    | 'two' is not a
            search x --recall 95               | as in 0.95
            search x -k 1 --radius 2           | not both
            search x --point 1 --queries y     | not both
            search x --where a<                | the filter needs
            search x --header --no-header      | not both
            search x --format xml              | xml
            index x                            | --output
            remove x                           | ID
            """)
    void aWrongCallIsOneLineAndStatusTwo(String call, String cause) {
        Run run = Run.kith((Object[]) call.split(" ", -1));

        assertThat(run.error(2)).startsWith("kith: ").contains(cause);
        assertThat(run.err()).hasLineCount(1);
    }
}
