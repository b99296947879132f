package dev.kith.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.kith.Vectors;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files of many blocks, against FastCSV and the JDK's parser of doubles. */
class LargeTextTest {
    private static final int ROWS = 120_000;
    private static final List<String> PIECES =
            List.of("a", "é", "\"", ",", "\n", "\r\n", "\r", "b c", "\uD83D\uDE00", "#");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"LF", "CRLF", "CR"})
    void agreesWithAnotherParser(LineDelimiter lineEnd) throws IOException {
        Random random = new Random(1);
        Path file = folder.resolve("large.csv");
        try (CsvWriter writer = CsvWriter.builder().lineDelimiter(lineEnd).build(file)) {
            writer.writeRecord("x", "note", "y");
            for (int row = 0; row < ROWS; row++) {
                // Quotes come in stretches, so that some blocks have none.
                String note = row / 30_000 % 2 == 0 ? "plain" : note(random);
                writer.writeRecord(Double.toString(random.nextGaussian()), note, Float.toString(random.nextFloat()));
            }
        }

        Table table = Table.read(file, ReadOptions.DEFAULT.withThreads(3));
        Vectors vectors = table.features(Roles.SEARCH).vectors();

        try (CsvReader<CsvRecord> reader = CsvReader.builder().ofCsvRecord(file)) {
            List<CsvRecord> records = reader.stream().skip(1).toList();
            assertThat(Tables.texts(table.column("note")))
                    .isEqualTo(
                            records.stream().map(record -> record.getField(1)).toList());
            assertThat(Arrays.deepEquals(
                            Tables.rows(vectors),
                            records.stream()
                                    .map(record -> new double[] {
                                        Double.parseDouble(record.getField(0)), Double.parseDouble(record.getField(2))
                                    })
                                    .toArray(double[][]::new)))
                    .isTrue();
            for (int row = ROWS - 1; row >= 0; row -= 9_973) {
                assertThat(table.place(row))
                        .isEqualTo(file + ", line " + records.get(row).getStartingLineNumber());
            }
        }
    }

    private static String note(Random random) {
        return random.ints(4, 0, PIECES.size()).mapToObj(PIECES::get).collect(Collectors.joining("", "x", "x"));
    }

    @Test
    void reportsTheFirstOfSeveralFaults() {
        String rows = "1.25,2.25\n".repeat(ROWS);
        Table table = Tables.of(
                "x,y\n" + rows + "1,first\n" + rows + "1,second\n" + rows, ReadOptions.DEFAULT.withThreads(4));

        assertThatThrownBy(() -> Tables.numbers(table))
                .hasMessageStartingWith("data, line " + (ROWS + 2) + ", column y: \"first\"");
    }

    @Test
    void findsTheOnlyValueOfASparseColumn() {
        Table table = Tables.of("x,y\n" + "1.25,\n".repeat(ROWS + 1) + "2,7\n" + "1.25,\n".repeat(ROWS));

        assertThat(Tables.numbers(table)[ROWS + 1]).containsExactly(2, 7);
    }

    @Test
    void findsTheOnlyLetterOfACodePage() {
        String text = "x,city\n" + "1.25,Bern\n".repeat(5 * ROWS) + "2,Zürich und Besançon\n";

        Table table = Tables.of(text.getBytes(StandardCharsets.ISO_8859_1), ReadOptions.DEFAULT);

        assertThat(table.column("city").text(5 * ROWS)).isEqualTo("Zürich und Besançon");
    }

    @Test
    void readsRowsThatAreWiderThanABlock() {
        String row = IntStream.range(0, 100_000).mapToObj(i -> i + ".5").collect(Collectors.joining(",", "", "\n"));

        Vectors vectors = Tables.of(row.repeat(3)).features(Roles.SEARCH).vectors();

        assertThat(vectors.size()).isEqualTo(3);
        assertThat(vectors.get(2, 99_999)).isEqualTo(99_999.5);
    }

    @Test
    void refusesACutGzipFile() throws IOException {
        byte[] whole = Files.readAllBytes(FormatsTest.FOLDER.resolve("points.csv.gz"));

        assertThatThrownBy(() -> Tables.of(Arrays.copyOf(whole, whole.length - 9), ReadOptions.DEFAULT))
                .hasMessageContaining("may have been cut");
    }

    @Property(tries = 300, seed = "1")
    void roundsEveryNumberAsTheJdkDoes(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> numbers = Stream.generate(() -> number(random)).limit(50).toList();

        Table table = Tables.of(
                "x,y\n" + numbers.stream().map(number -> number + ",0.5\n").collect(Collectors.joining()));

        assertThat(Arrays.stream(table.column("x").numbers()).boxed())
                .isEqualTo(numbers.stream().map(Double::valueOf).toList());
    }

    private static String number(Random random) {
        String sign = List.of("", "-", "+").get(random.nextInt(3));
        String fraction = random.nextInt(5) == 0 ? "" : "." + digits(random, random.nextInt(24));
        String exponent = random.nextInt(3) == 0 ? "e" + random.nextInt(-330, 330) / random.nextInt(1, 30) : "";
        return sign + digits(random, 1 + random.nextInt(random.nextBoolean() ? 3 : 22)) + fraction + exponent;
    }

    private static String digits(Random random, int count) {
        return random.ints(count, 0, 10).mapToObj(Integer::toString).collect(Collectors.joining());
    }
}
