package dev.kith.cli.options;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.cli.Main;
import dev.kith.io.ReadOptions;
import dev.kith.io.Table;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KernelChoiceTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            search a.csv                    | 8000  | 40  | true
            search a.csv                    | 60000 | 40  | false
            search a.csv --metric manhattan | 2000  | 16  | true
            search a.csv --metric manhattan | 10000 | 40  | false
            search a.csv --point 1          | 50000 | 40  | true
            search a.csv --queries b.csv    | 40000 | 40  | false
            search a.csv                    | 50000 | 2   | true
            search a.csv --recall 0.9       | 50000 | 2   | false
            train a.csv --target y -o m     | 8000  | 16  | true
            train a.csv --target y -o m     | 40000 | 40  | false
            compare a.csv                   | 10    | 2   | false
            """)
    void theWorkDecides(String line, int rows, int columns, boolean small) {
        KernelChoice choice = new KernelChoice(Main.commandLine(null)
                .parseArgs((line + " --threads 2").split(" ", -1))
                .subcommand());
        byte[] text = ("5,".repeat(columns - 1) + "5\n").repeat(rows).getBytes(StandardCharsets.UTF_8);

        choice.read(Table.read(new ByteArrayInputStream(text), "a.csv", ReadOptions.DEFAULT));

        assertThat(choice.isSmall()).isEqualTo(small);
    }
}
