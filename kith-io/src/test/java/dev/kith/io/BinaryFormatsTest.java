package dev.kith.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.io.note.Remedy;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The files that write-types.py makes. */
class BinaryFormatsTest {
    private static final Path FOLDER = Path.of("src/test/resources/types");
    private static final double NONE = Double.NaN;

    @TempDir
    Path folder;

    private static Table array(String name) {
        return Table.read(FOLDER.resolve("arrays.npz"), ReadOptions.DEFAULT.withArray(name));
    }

    @ParameterizedTest
    @CsvSource({
        "i1,INT8",
        "u1,UINT8",
        "<i2,FLOAT",
        ">i2,FLOAT",
        "<u2,FLOAT",
        "<i4,DOUBLE",
        ">i4,DOUBLE",
        "<u4,DOUBLE",
        ">u4,DOUBLE",
        "<i8,DOUBLE",
        ">i8,DOUBLE",
        "<u8,DOUBLE",
        "<f2,FLOAT16",
        ">f2,FLOAT16",
        "<f4,FLOAT",
        ">f4,FLOAT",
        "<f8,DOUBLE",
        ">f8,DOUBLE",
        "longdouble,DOUBLE"
    })
    void readsEveryNumericType(String type, Precision precision) {
        Vectors vectors = array(type).features(Roles.SEARCH).vectors();

        int first = type.matches(".?u\\d") ? 200 : -5;
        assertThat(Arrays.stream(Tables.rows(vectors))
                        .flatMapToDouble(Arrays::stream)
                        .toArray())
                .containsExactly(
                        IntStream.range(first, first + 12).asDoubleStream().toArray());
        assertThat(vectors.precision()).isEqualTo(precision);
    }

    @Test
    void readsOtherShapesAndKinds() {
        assertThat(Tables.numbers(array("bool"))[0]).containsExactly(1, 0, 1, 0);
        assertThat(Tables.numbers(array("cube"))[1])
                .containsExactly(IntStream.range(12, 24).asDoubleStream().toArray());
        assertThat(Tables.numbers(array("fortran_cube"))).isDeepEqualTo(Tables.numbers(array("cube")));
        assertThat(Tables.numbers(array("complex"))[1]).containsExactly(5, 6, 7, 8);
        assertThat(array("point").matching(Layout.unnamed(3)).vectors().row(0)).containsExactly(3, 4, 5);
        assertThat(array("<f8")
                        .features(Roles.SEARCH.withColumns(List.of("3", "1")))
                        .vectors()
                        .row(0))
                .containsExactly(-3, -5);
        assertThat(Tables.texts(Table.readLabels(FOLDER.resolve("labels.npy"), 3, ReadOptions.DEFAULT)))
                .containsExactly("ant", "zèbre", "007");
    }

    @Test
    void findsTheFeaturesAndTheLabelsOfAnArchive() {
        Path file = FOLDER.resolve("features-and-labels.npz");

        assertThat(Table.read(file).integers()[1]).containsExactly(4, 5, 6, 7);
        assertThat(Tables.texts(Table.readLabels(file, 3, ReadOptions.DEFAULT))).containsExactly("0", "1", "0");
    }

    @ParameterizedTest
    @CsvSource({
        "huge,'row 0, column 2: 9007199254740993 is too large'",
        "objects,pickled",
        "records,record array",
        "absent,there is no array"
    })
    void refusesWhatItCannotHold(String name, String message) {
        assertThatThrownBy(() -> Tables.numbers(array(name)))
                .isInstanceOf(DataException.class)
                .hasMessageContaining(message);
    }

    @Test
    void asksWhichOfSeveralArrays() {
        assertThatThrownBy(() -> Table.read(FOLDER.resolve("arrays.npz"))).hasMessageEndingWith(Remedy.ARRAY.advice());
    }

    @Test
    void mapsALargePlainArray() throws IOException {
        Path file = folder.resolve("large.npy");
        try (OutputStream out = Files.newOutputStream(file)) {
            Npy.write(out, Vectors.generate(300_000, 4, Precision.FLOAT, (row, point) -> Arrays.fill(point, row)));
        }

        Vectors vectors = Table.read(file).features(Roles.SEARCH).vectors();

        assertThat(vectors.segment().isMapped()).isTrue();
        assertThat(vectors.get(299_999, 3)).isEqualTo(299_999);
    }

    @Test
    void readsHdf5() {
        Table table = Table.read(FormatsTest.FOLDER.resolve("points-ann-benchmarks.hdf5"));

        assertThat(Tables.numbers(table.queries().orElseThrow())[0]).containsExactly(3, 4, 5);
        assertThat(table.trueNeighbors().orElseThrow().integers()[0]).startsWith(1, 4);
        assertThat(Tables.numbers(Table.read(FOLDER.resolve("chunked.h5")))[2]).containsExactly(8, 9, 10, 11);
    }

    @Test
    void readsEachKindOfParquetColumn() {
        Table table = Table.read(FOLDER.resolve("columns.parquet"));
        Features features = table.features(Roles.SEARCH);

        assertThat(features.names())
                .containsExactly("small", "unsigned", "half", "price", "shown", "place.lat", "place.lon");
        assertThat(Tables.rows(features.vectors())).isEqualTo(new double[][] {
            {1, 4e9, 0.5, 1200.5, 1200.5, 1.5, 2.5},
            {NONE, 1, 1.5, -0.25, 3, NONE, NONE},
            {-3, 2, -2, NONE, NONE, 3.5, NONE}
        });
        assertThat(Tables.texts(features.id().orElseThrow())).containsExactly("007", "7", "x");
        assertThat(Tables.texts(table.column("day"))).containsExactly("1970-01-02", "", "2024-02-01");
        assertThat(table.column("moment").numbers()).containsExactly(1.5, NONE, 0.25);
        assertThat(Tables.texts(table.column("flag"))).containsExactly("True", "False", "");
        assertThat(Tables.texts(table.column("tags"))).containsExactly("[a, b]", "", "");
        assertThat(Table.read(FOLDER.resolve("pandas-index.parquet"))
                        .features(Roles.SEARCH)
                        .id()
                        .orElseThrow()
                        .text(1))
                .isEqualTo("b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gzip", "lz4", "polars"})
    void readsParquetLists(String writer) {
        Vectors vectors = Table.read(FOLDER.resolve("vectors-" + writer + ".parquet"))
                .features(Roles.SEARCH)
                .vectors();

        assertThat(Tables.rows(vectors)).isEqualTo(new double[][] {{1, 2}, {NONE, NONE}, {3, NONE}, {5, 6}});
        assertThat(vectors.precision()).isEqualTo(Precision.FLOAT);
    }

    @Test
    void refusesRaggedParquetLists() {
        assertThatThrownBy(() -> Tables.numbers(Table.read(FOLDER.resolve("ragged.parquet"))))
                .hasMessageEndingWith("row 1, column v: the vector has 1 number, but others have 2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "points-f4.npy",
                "points.npz",
                "points.fvecs",
                "points.bvecs",
                "points-list.parquet",
                "points-ann-benchmarks.hdf5"
            })
    void refusesACutFile(String name) throws IOException {
        byte[] whole = Files.readAllBytes(FormatsTest.FOLDER.resolve(name));

        assertThatThrownBy(() -> numbers(name, Arrays.copyOf(whole, whole.length / 2 + 1)))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("cut");
    }

    @Test
    void anArchiveThatIsCutAfterAMemberIsRefused() throws IOException {
        byte[] whole = Files.readAllBytes(FormatsTest.FOLDER.resolve("points.npz"));
        int directory = new String(whole, StandardCharsets.ISO_8859_1).indexOf("PK\1\2");

        assertThatThrownBy(() -> numbers("points.npz", Arrays.copyOf(whole, directory)))
                .hasMessageContaining("may have been cut");
    }

    @ParameterizedTest
    @MethodSource("dev.kith.io.FormatsTest#files")
    void damageGivesNoOtherException(Path file) throws IOException {
        Random random = new Random(2);
        for (int i = 0; i < 60; i++) {
            byte[] bytes = Files.readAllBytes(file);
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            try {
                assertThat(numbers(file.toString(), bytes)).isNotNull();
            } catch (DataException e) {
                assertThat(e.getMessage()).startsWith(file.toString()).doesNotContain("\n");
            }
        }
    }

    private static double[][] numbers(String name, byte[] bytes) {
        return Tables.numbers(Table.read(new ByteArrayInputStream(bytes), name, ReadOptions.DEFAULT));
    }
}
