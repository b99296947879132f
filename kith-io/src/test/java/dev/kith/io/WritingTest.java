package dev.kith.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.Vectors;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WritingTest {
    private static final List<String> HEADER = List.of("id", "=text", "distance");

    @TempDir
    Path folder;

    @Provide
    Arbitrary<List<String>> texts() {
        return Arbitraries.strings()
                .withChars("ab1 =+-@'\",;|#\\\t\r\né[{")
                .ofMaxLength(6)
                .list()
                .ofMinSize(1)
                .ofMaxSize(20);
    }

    @Property(tries = 500, seed = "1")
    void csvRoundTrips(@ForAll("texts") List<String> texts, @ForAll long seed) {
        roundTrip(RowWriter::csv, texts, seed);
    }

    @Property(tries = 200, seed = "1")
    void jsonRoundTrips(@ForAll("texts") List<String> texts, @ForAll long seed) {
        roundTrip(RowWriter::json, texts, seed);
    }

    @Test
    void manyRowsKeepTheirOrder() {
        List<String> texts =
                IntStream.range(0, 100_000).mapToObj(row -> "né " + row).toList();

        roundTrip(RowWriter::csv, texts, 1);
        roundTrip(RowWriter::json, texts, 1);
        for (OutputFormat format : List.of(OutputFormat.TSV, OutputFormat.JSONL, OutputFormat.PARQUET)) {
            roundTrip((out, header) -> format.writer(out, header, 3), texts, 1);
        }
    }

    /** Items have no rows at first, then a few, and some have so many that they overflow their part. */
    @ParameterizedTest
    @EnumSource(OutputFormat.class)
    void itemsOnThreadsGiveTheBytesOfRowsInTurn(OutputFormat format) {
        ObjIntConsumer<RowWriter> source = (writer, item) -> {
            int rows = item < 50 ? 0 : item % 9_000 == 8_999 ? 20_000 : item % 3;
            for (int row = 0; row < rows; row++) {
                writer.number(item).number(row).number(item / 7.0).endRow();
            }
        };
        ByteArrayOutputStream inTurn = new ByteArrayOutputStream();
        RowWriter plain = format.writer(inTurn, HEADER, 1);
        IntStream.range(0, 30_000).forEach(item -> source.accept(plain, item));
        plain.finish();

        ByteArrayOutputStream onThreads = new ByteArrayOutputStream();
        RowWriter threaded = format.writer(onThreads, HEADER, 3);
        threaded.rows(30_000, source);
        threaded.finish();

        assertThat(onThreads.toByteArray()).isEqualTo(inTurn.toByteArray());
    }

    private static void roundTrip(
            BiFunction<OutputStream, List<String>, RowWriter> format, List<String> texts, long seed) {
        long[] ids = new Random(seed).longs(texts.size()).toArray();
        double[] numbers =
                Arrays.stream(ids).mapToDouble(Double::longBitsToDouble).toArray();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        RowWriter writer = format.apply(out, HEADER);
        for (int row = 0; row < ids.length; row++) {
            writer.number(ids[row]).text(texts.get(row)).number(numbers[row]).endRow();
        }
        writer.finish();

        Table table = Tables.of(out.toByteArray(), ReadOptions.DEFAULT);

        assertThat(Tables.names(table.columns())).isEqualTo(HEADER);
        assertThat(Tables.texts(table.column("id")))
                .isEqualTo(Arrays.stream(ids).mapToObj(Long::toString).toList());
        assertThat(Tables.texts(table.column("=text"))).isEqualTo(texts);
        assertThat(table.column("distance").numbers()).isEqualTo(numbers);
    }

    @Property(tries = 100, seed = "1")
    void npyRoundTrips(@ForAll @Size(min = 1, max = 30) List<Long> bits) {
        double[] numbers = bits.stream().mapToDouble(Double::longBitsToDouble).toArray();
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        Npy.write(whole, numbers, numbers.length, 1);
        ByteArrayOutputStream byRow = new ByteArrayOutputStream();
        RowWriter writer = RowWriter.npy(byRow, List.of("x"));
        Arrays.stream(numbers).forEach(number -> writer.number(number).endRow());
        writer.finish();
        ByteArrayOutputStream integers = new ByteArrayOutputStream();
        Npy.write(integers, bits.stream().mapToLong(Long::longValue).toArray());

        assertThat(Tables.of(whole.toByteArray(), ReadOptions.DEFAULT)
                        .column("1")
                        .numbers())
                .isEqualTo(numbers);
        assertThat(byRow.toByteArray()).isEqualTo(whole.toByteArray());
        assertThat(Tables.texts(
                        Tables.of(integers.toByteArray(), ReadOptions.DEFAULT).column("1")))
                .isEqualTo(bits.stream().map(String::valueOf).toList());
    }

    @Test
    void npyRowsPassThroughATemporaryFile() {
        double[] numbers = new Random(1).doubles(100_000).toArray();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        RowWriter writer = RowWriter.npy(out, List.of("x"));
        Arrays.stream(numbers).forEach(number -> writer.number(number).endRow());
        writer.finish();

        assertThat(Tables.of(out.toByteArray(), ReadOptions.DEFAULT).column("1").numbers())
                .isEqualTo(numbers);
    }

    @Test
    void npyIsWhatNumpyWrites() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        Npy.write(out, Vectors.of(FormatsTest.POINTS));

        assertThat(FormatsTest.FOLDER.resolve("points-f8.npy")).hasBinaryContent(out.toByteArray());
    }

    @Test
    void npyRefusesAnIdThatWouldChange() {
        RowWriter writer = RowWriter.npy(OutputStream.nullOutputStream(), HEADER);

        assertThatThrownBy(() -> writer.text("007")).hasMessageContaining("cannot hold \"007\"");
        assertThatThrownBy(() -> writer.number((1L << 53) + 1)).isInstanceOf(DataException.class);
    }

    @Test
    void csvEscapesFormulasButNotNumbersOrJson() {
        ByteArrayOutputStream csv = new ByteArrayOutputStream();
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        for (RowWriter writer : List.of(
                RowWriter.csv(csv, List.of("a", "b", "c", "d")), RowWriter.json(json, List.of("a", "b", "c", "d")))) {
            writer.text("=1+1").text("-5").number(-0.1).missing().endRow();
            writer.finish();
        }

        assertThat(csv.toString(StandardCharsets.UTF_8)).isEqualTo("a,b,c,d\n'=1+1,-5,-0.1,\n");
        assertThat(json.toString(StandardCharsets.UTF_8))
                .isEqualTo("[\n{\"a\":\"=1+1\",\"b\":\"-5\",\"c\":-0.1,\"d\":null}\n]\n");
    }

    @Test
    void aFileAppearsWholeOrNotAtAll() throws IOException {
        Path file = Files.writeString(folder.resolve("out.csv"), "old");

        try (Output out = Output.toFile(file)) {
            out.stream().write('x');
        }
        assertThat(file).hasContent("old");
        try (Output out = Output.toFile(file)) {
            out.stream().write('y');
            assertThat(file).hasContent("old");
            out.commit();
        }

        assertThat(file).hasContent("y");
        assertThat(folder.toFile().list()).containsExactly("out.csv");
        assertThatThrownBy(() -> Output.toFile(folder.resolve("absent/out.csv")))
                .hasMessageEndingWith("(no such file or folder)");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void replacingAFileKeepsItsLinksAndPermissions() throws IOException {
        Path file = Files.setPosixFilePermissions(
                Files.createFile(folder.resolve("private.csv")), PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(folder.resolve("link.csv"), file);

        try (Output out = Output.toFile(link)) {
            out.stream().write('y');
            out.commit();
        }

        assertThat(file).hasContent("y");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }
}
