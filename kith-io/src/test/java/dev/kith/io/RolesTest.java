package dev.kith.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.BadValueException;
import dev.kith.Index;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RolesTest {
    @TempDir
    Path folder;

    private static List<String> features(String text, Roles roles) {
        return Tables.of(text).features(roles).names();
    }

    @Test
    void keepsIdsAndLabelsAsTyped() {
        Features features = Tables.of("x,ID,class\n1,007,1.0\n2,7,01\n3,7.0,NA\n4,8,1.0\n")
                .features(Roles.PREDICTION.withTarget(" Class"));

        assertThat(Tables.texts(features.id().orElseThrow().requireUnique())).containsExactly("007", "7", "7.0", "8");
        Categories classes = features.target().orElseThrow().categories();
        assertThat(classes.names()).containsExactly("1.0", "01");
        assertThat(classes.codes()).containsExactly(0, 1, Categories.MISSING, 0);
        assertThat(features.describe()).isEqualTo("data: 4 rows; using 1 column: x; ids from column ID");
    }

    @Test
    void refusesARepeatedId() {
        assertThatThrownBy(Tables.of("id,x\na,1\nb,2\na,3\n").column("id")::requireUnique)
                .hasMessage("data, line 4, column id: the id \"a\" is already at data, line 2");
    }

    @Test
    void leavesKeysOut() {
        String text = "Unnamed: 0,customer_id,PassengerId,Order ID,acid,valid,name\n0,1,2,3,4.5,5,Ann\n";

        assertThat(features(text, Roles.SEARCH)).containsExactly("acid", "valid");
        assertThat(features(text, Roles.SEARCH.withIgnored(List.of("ACID")))).containsExactly("valid");
        assertThat(features(text, Roles.SEARCH.withColumns(List.of("valid", "customer_id"))))
                .containsExactly("valid", "customer_id");
        assertThat(features(text, Roles.SEARCH.withId("valid"))).containsExactly("acid");
    }

    @Test
    void predictionLeavesCountersAndNamesOutAndTakesCategories() {
        String text = IntStream.range(0, 30)
                .mapToObj(
                        row -> (row + 501) + "," + (1990 + row) + "," + row * 7 % 11 + ",person" + row + ",c" + row % 3)
                .collect(Collectors.joining("\n", "n,year,x,name,colour\n", ""));

        Features features = Tables.of(text).features(Roles.PREDICTION);

        assertThat(features.names()).containsExactly("year", "x");
        assertThat(Tables.names(features.categorical())).containsExactly("colour");
        assertThat(Tables.names(features.others())).containsExactly("n", "name");
        assertThat(features(text, Roles.SEARCH)).containsExactly("n", "year", "x");
        assertThat(features(text, Roles.PREDICTION.withTarget("x").withIgnored(List.of("year", "colour"))))
                .containsExactly("n");
    }

    @Test
    void anEmbeddingIsTheOnlyFeatureUnlessOthersAreNamed() {
        String text = "year\tv\n1999\t[1, 2]\n";

        assertThat(features(text, Roles.SEARCH)).containsExactly("v[0]", "v[1]");
        assertThat(Tables.of(text)
                        .features(Roles.SEARCH.withColumns(List.of("v", "year")))
                        .vectors()
                        .row(0))
                .containsExactly(1, 2, 1999);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "lat,lon\n48,2",
                "Longitude,people,Latitude\n2,9,48",
                "pickup_lng,pickup_lat\n2,48",
                "x,y\n2,48",
                "48,2",
                "a,b\n48,2"
            })
    void findsLatitudeAndLongitude(String text) {
        assertThat(Tables.of(text)
                        .features(Roles.SEARCH.withCoordinates())
                        .vectors()
                        .row(0))
                .containsExactly(48, 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {" Y ,extra,X\n2,9,1", "1,2", "q,1,2,a", "id,x,y\nq,1,2", "v\n\"[1, 2]\""})
    void matchesQueriesByNameOrPosition(String queries) {
        Layout layout =
                Tables.of("id,x,y,label\np,5,6,a\n").features(Roles.SEARCH).layout();

        assertThat(Tables.of(queries)
                        .matching(Layout.decode(layout.encode()))
                        .vectors()
                        .row(0))
                .containsExactly(1, 2);
    }

    @Test
    void readsQueryColumnsAsTheDataHasThem() {
        Layout layout = Tables.of("x,size,y\n1,S,a\n2,M,b\n")
                .features(Roles.PREDICTION.withTarget("y"))
                .layout();

        Features queries = Tables.of("size,x\n38,\n").matching(layout);

        assertThat(queries.vectors().get(0, 0)).isNaN();
        assertThat(queries.categorical().getFirst().text(0)).isEqualTo("38");
    }

    @Test
    void namesWhatAQueryFileLacks() {
        Layout layout = Layout.named(List.of("x", "y"));

        assertThatThrownBy(() -> Tables.of("x,z\n1,2\n").matching(layout))
                .hasMessage("data: there is no column \"y\"; the columns are x, z");
        assertThatThrownBy(() -> Tables.of("1,2,3\n").matching(layout))
                .hasMessage("data: the rows have 3 numbers, but the data has 2 features: x, y");
        assertThatThrownBy(() -> Tables.of("x,y,y\n1,2,3\n").matching(layout))
                .hasMessageContaining("2 columns are named \"y\"");
    }

    @Test
    void placesAValueThatAnIndexRefuses() {
        Features features = Tables.of("name,x,y\na,1,2\n\nb,3,NA\n").features(Roles.SEARCH);

        assertThatThrownBy(() -> Index.of(features.vectors()))
                .isInstanceOfSatisfying(
                        BadValueException.class,
                        bad -> assertThat(features.refuse(bad))
                                .hasMessage("data, line 4, column y: the value is missing (NaN)"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "ant/bee/ant|bee",
                "label/ant/bee/ant|bee",
                "1/02/1|02",
                "y/1/02/1|02",
                "0/1/2/1|2",
                "id,y/1,a/2,b/3,a|b",
                "class 1/class 2/class 1|class 2",
                "Ankle boot/T shirt/Bag|T shirt"
            })
    void readsALabelForEachRow(String lines, String second) throws IOException {
        Path file = Files.writeString(folder.resolve("labels.txt"), lines.replace('/', '\n'));

        assertThat(Table.readLabels(file, 3, ReadOptions.DEFAULT).text(1)).isEqualTo(second);
        assertThatThrownBy(() -> Table.readLabels(file, 9, ReadOptions.DEFAULT))
                .hasMessageContaining("labels for 9 rows");
    }
}
