package dev.kith.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.io.internal.json.JsonTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Generated files whose layout a reader could mistake for another. */
class LayoutsTest {
    private static final Path LAYOUTS = Path.of("src/test/resources/layouts");
    private static final Path ROWS = Path.of("src/test/resources/rows");
    private static final Set<String> REFUSED = Set.of("growing-columns.h5", "unwritten-chunk.h5");

    static Stream<String> expected() throws IOException {
        return expectedRows().keySet().stream().map(Object::toString).filter(name -> !REFUSED.contains(name));
    }

    static List<Path> sameRows() throws IOException {
        try (Stream<Path> files = Files.list(ROWS)) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("expected")
    void eachFileGivesItsRows(String name) throws IOException {
        double[][] rows = JsonTree.items(expectedRows().get(name)).stream()
                .map(row -> JsonTree.items(row).stream()
                        .mapToDouble(cell -> Double.parseDouble(cell.toString()))
                        .toArray())
                .toArray(double[][]::new);

        assertThat(Tables.numbers(Table.read(LAYOUTS.resolve(name)))).isDeepEqualTo(rows);
    }

    @ParameterizedTest
    @MethodSource("sameRows")
    void eachLayoutGivesTheSameRows(Path file) {
        boolean sparse = file.getFileName().toString().startsWith("sparse");
        double[][] matrix = new double[4][40];
        matrix[0][0] = 5;
        matrix[0][39] = 1;
        matrix[2][3] = 6;
        matrix[3][2] = 7;

        Vectors vectors = Table.read(file).features(Roles.SEARCH).vectors();

        assertThat(Tables.rows(vectors)).isDeepEqualTo(sparse ? matrix : FormatsTest.POINTS);
        assertThat(vectors.isSparse()).isEqualTo(sparse);
    }

    @ParameterizedTest
    @CsvSource({"growing-columns.h5,can grow along its columns", "unwritten-chunk.h5,chunks that were never written"})
    void aLayoutThatTheLibraryMisplacesIsRefusedWithItsCause(String name, String cause) {
        assertThatThrownBy(() -> Table.read(LAYOUTS.resolve(name)))
                .hasMessageContaining(cause)
                .hasMessageNotContaining("damaged");
    }

    @Test
    void unwrittenChunksHoldTheFillValue() {
        assertThat(Tables.numbers(Table.read(LAYOUTS.resolve("fill-nan.h5")))[3])
                .containsOnly(Double.NaN);
    }

    @ParameterizedTest
    @CsvSource({
        "layouts/named-index.parquet,17",
        "layouts/batch-response.jsonl,r-1",
        "layouts/pandas-default.json,of",
        "rows/pandas-index.json,b",
        "rows/pandas-split.json,b",
        "rows/pandas-table.json,b",
        "rows/response-chroma.json,b",
        "rows/pandas.feather,b",
        "rows/parts,b",
        "rows/titled.xlsx,001"
    })
    void theIndexIsTheId(String file, String second) {
        assertThat(Table.read(ROWS.resolveSibling(file))
                        .features(Roles.SEARCH)
                        .id()
                        .orElseThrow()
                        .text(1))
                .isEqualTo(second);
    }

    @ParameterizedTest
    @CsvSource({
        "layouts/bfloat16.h5,BFLOAT16",
        "rows/half.safetensors,FLOAT16",
        "rows/points.u8bin,UINT8",
        "rows/points.i8bin,INT8",
        "formats/points.bvecs,UINT8",
        "rows/zstd.arrow,UINT8",
        "layouts/rows.feather,FLOAT"
    })
    void rowsKeepTheirSize(String file, Precision precision) {
        assertThat(Table.read(ROWS.resolveSibling(file))
                        .features(Roles.SEARCH)
                        .vectors()
                        .precision())
                .isEqualTo(precision);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            layouts/cp1250.csv        | read as
            layouts/postgres-copy.tsv | quotes taken as plain text
            rows/titled.xlsx          | skipped "Six points" above the table
            rows/titled.xlsx          | skipped the last row, which holds totals
            rows/titled.xlsx          | one of the sheets Notes, Data
            rows/half.safetensors     | one of the arrays
            rows/pandas-columns.json  | keys taken as columns
            rows/parts                | not features: year; from 2 files
            """)
    void theSummaryNamesEachGuess(String file, String note) {
        assertThat(Table.read(ROWS.resolveSibling(file)).features(Roles.SEARCH).describe())
                .contains(note)
                .doesNotContain("--");
    }

    @ParameterizedTest
    @ValueSource(strings = {"zstd.arrow", "stream.arrows"})
    void readsEachKindOfArrowColumn(String name) {
        Table table = Table.read(ROWS.resolve(name));

        assertThat(Tables.texts(table.column("id")))
                .containsExactly("a", "a name of more than twelve bytes", "c", "d", "e", "");
        assertThat(table.column("kind").categories().codes()).containsExactly(0, 1, Categories.MISSING, 0, 2, 1);
        assertThat(Tables.texts(table.column("flag"))).startsWith("True", "False", "");
        assertThat(Tables.texts(table.column("tags"))).containsExactly("[a, b]", "", "", "[c]", "[d]", "[e]");
        assertThat(table.column("price").numbers()).containsOnly(-1.25);
        assertThat(table.column("day").text(5)).isEqualTo("1970-01-02");
        assertThat(table.column("moment").numbers()).containsOnly(1.5);
        assertThat(table.column("place.count").numbers()).endsWith(200, Double.NaN);
    }

    @Test
    void aSheetHasDatesAndNamesItsOwnRows() {
        Table table = Table.read(ROWS.resolve("titled.xlsx"), ReadOptions.DEFAULT.withArray("data"));

        assertThat(table.column("day").text(0)).isEqualTo("2024-02-01");
        assertThat(table.place(0)).endsWith("(Data), line 5");
    }

    @Test
    void aDeltaTableIsRefused(@TempDir Path folder) throws IOException {
        Files.copy(ROWS.resolve("durations.parquet"), folder.resolve("part-0.parquet"));
        Files.createDirectory(folder.resolve("_delta_log"));

        assertThatThrownBy(() -> Table.read(folder)).hasMessageContaining("include deleted rows");
    }

    private static Map<?, ?> expectedRows() throws IOException {
        return (Map<?, ?>) JsonTree.parse(Files.readString(LAYOUTS.resolve("expected.json")));
    }
}
