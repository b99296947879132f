package dev.kith.cli.search;

import static dev.kith.cli.Run.kith;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Filter;
import dev.kith.Index;
import dev.kith.Store;
import dev.kith.Vectors;
import dev.kith.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IndexFileTest {
    private Path index;

    @BeforeEach
    void nameTheFile(@TempDir Path folder) {
        index = folder.resolve("rows.kith");
    }

    @Test
    void anIndexFileAnswersAsItsDataDoes() {
        String cities = "../examples/cities.csv";
        kith("index", cities, "-o", index, "--metric", "haversine").lines();
        String options = " -k 2 --show name,latitude --where country=FR --where country=NA --format json";

        assertThat(kith((Object[]) ("search " + index + options).split(" ", -1)).out())
                .contains("\"name\":\"Windhoek\",\"latitude\":-22.55941")
                .isEqualTo(kith((Object[]) ("search " + cities + " --metric haversine" + options).split(" ", -1))
                        .out());
        assertThat(kith("info", index).lines())
                .contains("kind,index", "rows,2925", "metric,haversine", "other columns,\"name, country\"");
        assertThat(kith("search", index, "--metric", "cosine").error(2)).contains("haversine");
        assertThat(kith("search", index, "--scale", "standard").error(2)).contains("unscaled");
    }

    @Test
    void rowsWithoutIdsContinueTheNumbering() {
        create("0\n1\n2\n");
        add("3\n4\n5\n").lines();
        kith("remove", index, 5).lines();
        add("6\n").lines();
        assertThat(rows()).containsExactly("0,0.0", "1,1.0", "2,2.0", "3,3.0", "4,4.0", "6,6.0");

        create("id,x\n1,1\n2,2\n");
        add("x\n3\n").lines();
        assertThat(rows()).containsExactly("1,1.0", "2,2.0", "3,3.0");
    }

    @Test
    void oneBadRowChangesNothing() throws IOException {
        create("id,x\n007,1\nb,2\n");
        byte[] before = Files.readAllBytes(index);

        assertThat(add("id,x\n7,3\n007,4\n").error(1)).contains("line 3", "'007'", "--replace");
        assertThat(add("id,x\nc,3\nc,4\n").error(1)).contains("line 3");
        assertThat(add("id,x\nc,3\nd,\n").error(1)).contains("line 3, column x");
        assertThat(add("id,y\nc,3\n").error(1)).contains("x");
        assertThat(kith("remove", index, "b", "7").error(1)).contains("'7'");
        assertThat(index).hasBinaryContent(before);
    }

    @Test
    void aCutFileIsRefused() throws IOException {
        create("x\n1\n2\n");
        byte[] whole = Files.readAllBytes(index);
        Files.write(index, Arrays.copyOf(whole, whole.length - 1));

        assertThat(kith("search", index, "--point", 0).error(1)).contains("damaged");
        assertThat(kith("info", index).error(1)).contains("damaged");
    }

    @Test
    void theLibraryAndTheCommandLineShareAFile() throws IOException {
        Index.builder()
                .build(Vectors.of(new double[] {1, 2}, 1), new long[] {-5, 1L << 40})
                .save(index);
        add("id,x,note\n9,3,new\n").lines();
        Index.update(index, opened -> opened.add(4, new double[] {4}));
        kith("remove", index, -5).lines();

        assertThat(rows("--show", "note")).containsExactly("1099511627776,2.0,", "9,3.0,new", "4,4.0,");
        assertThat(rows("--where", "note!=new")).containsExactly("1099511627776,2.0", "4,4.0");
        try (Index opened = Index.open(index)) {
            assertThat(opened.ids()).containsExactly(4, 9, 1L << 40);
        }
    }

    @Test
    void idsAndCellsFollowTheirRowsThroughRandomChanges() {
        Random random = new Random(3);
        Map<String, String> expected = new TreeMap<>(Map.of("start", "start,0.0,first"));
        create("id,note,x\nstart,first,0\n");
        for (int step = 1; step <= 60; step++) {
            String id = List.of("é", "07", "7", "start", "a b").get(random.nextInt(5));
            if (expected.containsKey(id) && random.nextBoolean()) {
                kith("remove", index, id).lines();
                expected.remove(id);
            } else {
                boolean noted = random.nextBoolean();
                String row = noted ? "X,Note,id\n" + step + ",n" + step + "," + id : "x,id\n" + step + "," + id;
                add(row, "--replace").lines();
                expected.put(id, id + "," + step + ".0," + (noted ? "n" + step : ""));
            }
            assertThat(rows("--show", "note")).containsExactlyInAnyOrderElementsOf(expected.values());
        }
    }

    @Test
    void aFileOfFormat1OpensAsAStoreAndKeepsItsCellsThroughAChange() throws IOException {
        Files.copy(Path.of("src/test/resources/format-1/shop.kith"), index);
        List<String> shown =
                List.of("007,0.0,red,1.50,true,", "7,1.0,blue,2020.0,False,", "é,3.0,,NA,,", "later,4.0,,,,added");
        assertThat(rows("--show", "colour,price,active,note")).isEqualTo(shown);

        try (Store store = Store.open(index)) {
            assertThat(store.get("007").orElseThrow().attributes())
                    .isEqualTo(Map.of("colour", "red", "price", 1.5, "active", true));
            assertThat(store.keys(Filter.parse("price = 2020 and active = false")))
                    .containsExactly("7");
            store.put("java", new float[] {9}, Map.of("stock", 3));
            assertThat(add("id,x\nz,1\n").error(1)).contains("open as a store");
            assertThat(rows("--where", "stock > 2", "--show", "stock")).containsExactly("java,9.0,3");
            store.remove("java");
        }
        assertThat(rows("--show", "colour,price,active,note")).isEqualTo(shown);
    }

    @Test
    void strayTextAmongNumbersCanBeFound() {
        Run.withInput("id,x,size\na,0,XL\nb,1,40\nc,2,42\n", "index", "-", "--columns", "x", "-o", index)
                .lines();
        add("id,x,size\nd,3,44\n").lines();

        assertThat(rows("--where", "size = 'XL'")).containsExactly("a,0.0");
        assertThat(rows("--where", "size > 41")).containsExactly("c,2.0", "d,3.0");
    }

    @Test
    void whereComparesByTypeWhateverFileARowCameFrom() {
        Run.withInput("""
                {"id": "d0", "x": 0, "active": true, "zip": "A1", "day": "2024-01-05"}
                {"id": "d1", "x": 10000000, "active": false, "zip": "12345", "day": "2024-02-05"}
                {"id": "d2", "x": 20000000, "active": false, "zip": "B2", "day": "2024-03-05"}
                """, "index", "-", "--columns", "x", "-o", index).lines();
        add("id,x,active,zip,day\nd4,4,True,12345,\nd5,5,False,7,2023-12-31\n").lines();

        assertThat(rows("--where", "active!=false")).containsExactly("d0,0.0", "d4,4.0");
        assertThat(rows("--where", "x=10000000")).containsExactly("d1,1.0E7");
        assertThat(rows("--where", "zip = '12345' and x < 1e7")).containsExactly("d4,4.0");
        assertThat(rows("--where", "day < 2024-01-06")).containsExactly("d0,0.0", "d5,5.0");
    }

    @ParameterizedTest
    @CsvSource({"rows/points.u8bin, uint8", "rows/half.safetensors, float16", "layouts/sparse-csr.npz, double"})
    void narrowAndSparseRowsKeepTheirForm(String name, String precision) {
        Path data = Path.of("../kith-io/src/test/resources", name);
        kith("index", data, "-o", index).lines();
        kith("add", index, data).lines();

        assertThat(kith("info", index).lines()).contains("precision," + precision);
        assertThat(kith("search", index, "-k", 1).lines().stream().skip(1))
                .isNotEmpty()
                .allMatch(line -> line.endsWith(",0.0"));
    }

    @Test
    void textDoesNotWidenAnIndexOfFloats() throws IOException {
        Index.of(Vectors.of(new float[] {1}, 1)).save(index);
        assertThat(add("0.1\n").err()).contains("Rounding the new rows to float");
        assertThat(kith("info", index).lines()).contains("precision,float", "rows,2");
    }

    @Test
    void anIndexThatWasToldToRoundSaysSoOfAddedRows() {
        Run.withInput("1\n", "index", "-", "-o", index, "--precision", "int8").lines();
        assertThat(add("2.75\n").err()).contains("Rounding the new rows to int8, which is the precision of the index");
        assertThat(kith("search", index, "--point", 3, "-k", 1).lines()).contains("0,1,1,0.0");
    }

    @Test
    void aPointIsAHashInEitherSpelling() {
        Run.withInput("hash\nff00aa01\n0f00aa00\n", "index", "-", "-o", index, "--bits", "--metric", "hamming")
                .lines();
        for (String hash : List.of("0F00AA01", "00001111000000001010101000000001")) {
            assertThat(kith("search", index, "--point", hash).lines()).containsSubsequence("0,1,1,1.0", "0,2,0,4.0");
        }
    }

    private void create(String rows) {
        Run.withInput(rows, "index", "-", "-o", index).lines();
    }

    private Run add(String rows, String... options) {
        return Run.withInput(rows, call(List.of("add", index, "-"), options));
    }

    /** Every row's id and value, and any other cells, from the least value. */
    private List<String> rows(String... options) {
        return kith(call(List.of("search", index, "--point", 0, "-k", 99), options)).lines().stream()
                .skip(1)
                .map(line -> line.split(",", 3)[2])
                .toList();
    }

    private static Object[] call(List<Object> words, String... options) {
        return Stream.concat(words.stream(), Arrays.stream(options)).toArray();
    }
}
