package dev.kith.cli.options;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.cli.Main;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.Model.CommandSpec;

class InputOptionsTest {
    @ParameterizedTest
    @ValueSource(strings = {"search a.csv", "index a.csv -o a.kith", "evaluate a.csv --target y"})
    void readingKeepsToTheThreadsThatWereAskedFor(String line) {
        CommandSpec command = Main.commandLine(null)
                .parseArgs((line + " --threads 37").split(" ", -1))
                .subcommand()
                .commandSpec();

        assertThat(mixins(command).filter(InputOptions.class::isInstance))
                .singleElement()
                .matches(input -> ((InputOptions) input).options().threads() == 37);
    }

    private static Stream<Object> mixins(CommandSpec command) {
        return command.mixins().values().stream()
                .flatMap(mixin -> Stream.concat(Stream.of(mixin.userObject()), mixins(mixin)));
    }
}
