package dev.kith.spark.job;

import static dev.kith.spark.LocalSpark.SPARK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JoinJobTest {
    @TempDir
    Path folder;

    private final StringWriter notes = new StringWriter();

    private Path csv(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private int run(Object... arguments) {
        SparkSession.setActiveSession(SPARK);
        Stream<Object> words = Stream.concat(Stream.of(arguments), Stream.of("-o", folder.resolve("out")));
        return JoinJob.command()
                .setErr(new PrintWriter(notes, true))
                .execute(words.map(String::valueOf).toArray(String[]::new));
    }

    private List<Row> output(Object... arguments) {
        assertThat(run(arguments)).as(notes::toString).isZero();
        return SPARK.read().parquet(folder.resolve("out").toString()).collectAsList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,x,y\n0,0.5,0\n1,3.5,4\n",
                "\uFEFFID;name;x;y;shop_id\r\n0;\"a;b\";0,5;0;7\r\n\r\n;;;;\r\n1;c;3,5;4;8\r\n",
                "\tx.1\ty\n5\t0.5\t0\n6\t3.5\t4",
                "0.5, 0\n3.5, 4\n",
                "\"0,5\";0,0\n3,5;4,0\n",
                "x;y\n0.5;0\n3.5;4\n",
                ",0,1\n0,0.5,0\n1,3.5,4\n",
                "index,x,y\n10,0.5,0\n90,3.5,4\n"
            })
    void csvIsReadAsPeopleSaveIt(String text) throws IOException {
        assertThat(output(csv("data.csv", text)))
                .containsExactlyInAnyOrder(RowFactory.create(0L, 1, 1L, 5.0), RowFactory.create(1L, 1, 0L, 5.0));
    }

    @Test
    void aPandasIndexIsTheIdAndNoFeature() {
        List<Row> rows = output("../kith-io/src/test/resources/layouts/named-index.parquet", "-k", 1);
        assertThat(notes.toString().strip()).endsWith("the features are x, y, z");
        assertThat(rows).extracting(row -> row.getLong(0)).contains(900L, 17L);
    }

    @Test
    void latitudeAndLongitudeAloneAreSearchedByHaversine() throws IOException {
        Path places = csv("places.csv", "id,lon,lat\n1,179.9,0\n2,170,0\n3,-179.9,0\n");
        assertThat(output(places, "-k", 1))
                .filteredOn(row -> row.get(0).toString().equals("1"))
                .singleElement()
                .satisfies(row -> assertThat(row.<Double>getAs("distance")).isCloseTo(22_239, within(1.0)));
        assertThat(notes.toString()).contains("using haversine");
    }

    @Test
    void queryColumnsAreMatchedByNameAndIdsStayAsTyped() throws IOException {
        Path places = csv("places.csv", "id,kind,lon,lat\n007,pier,179.9,0\n7,pier,170,0\n8,buoy,-179.9,0\n");
        Path ships = csv("ships.csv", "Lat,Lon,Kind,Id\n0,-179.9,pier,1\n");
        List<Row> rows = output(places, "--queries", ships, "-k", 1, "--metric", "haversine", "--group", "kind");
        assertThat(rows).singleElement().satisfies(row -> {
            assertThat(row.<String>getAs("id")).isEqualTo("007");
            assertThat(row.<Double>getAs("distance")).isCloseTo(22_239, within(1.0));
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            id,x,y/1,0,0/2,oops,1     | the row with id 2, column x: 'oops' is not a number
            id,x,y/1,0,0/2,,1         | the row with id 2, column x: the value is missing
            id,x,y/1,0,0/2,1,1,1      | 2,1,1,1
            My points/id,x,y/1,0,0    | must name the columns, but it is: My points
            id;x/1;0,5/2;1.234        | the row with id 2, column x: '1.234' is not a number
            id,x/1,0/2,12F            | the row with id 2, column x: '12F' is not a number
            id,x,y/1,0,$5/2,1,$6      | column y: '$5' is not a number
            5.1,3.5,ant/4.9,3.0,bee   | say --header or --no-header
            0,1/2,3                   | say --header or --no-header
            id,name/1,ant             | has no columns of numbers
            id,x/1,2/2,3/Total,5      | starts with 'Total'; remove it
            """)
    void badDataEndsInOneSentence(String lines, String message) throws IOException {
        assertThat(run(csv("data.csv", lines.replace('/', '\n')))).isOne();
        assertThat(notes.toString().lines().toList().getLast())
                .startsWith("kith: ")
                .contains(message);
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"--header, 2", "--no-header, 6"})
    void theCallerSaysWhatAnUnclearFirstLineIs(String option, int pairs) throws IOException {
        assertThat(output(csv("data.csv", "0,1,ant\n2,3,bee\n4,5,cat\n"), option))
                .hasSize(pairs);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ISO-8859-1", "UTF-16"})
    void idsInAnotherEncodingAreRefusedAndNotGarbled(Charset encoding) throws IOException {
        assertThat(run(Files.writeString(folder.resolve("data.csv"), "id,x\ncafé,0\nbar,1\n", encoding)))
                .isOne();
        assertThat(notes.toString()).contains("data.csv is not UTF-8");
    }

    @Test
    void nothingIsOverwrittenAndAWrongCallHasItsOwnStatus() throws IOException {
        Path data = csv("data.csv", "x\n1\n2\n");
        assertThat(run(data, "--metric", "crow")).isEqualTo(2);
        Path kept = csv("out", "precious");
        assertThat(run(data)).isOne();
        assertThat(kept).hasContent("precious");
    }
}
