package dev.kith.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.io.note.Remedy;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The text formats other than delimited text and plain JSON rows. In the samples, a slash ends a line. */
class TextFormatsTest {
    private static Table table(String lines) {
        return Tables.of(lines.replace('/', '\n').replace('`', '"'));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%%MatrixMarket matrix coordinate integer symmetric/2 2 2/2 1 3/2 2 1",
                "%%MatrixMarket matrix array real symmetric/% lower triangle/2 2/0/3/1",
                "# comment/+1 2:3 # more/-1 2:1 1:3e0",
                "@relation r/@attribute 'a b' real/@attribute c {1,2}/@attribute d integer/@data/{2 3}/% note/{0 3, 1 2, 2 1}",
                "@RELATION r/@ATTRIBUTE a NUMERIC/@ATTRIBUTE s STRING/@ATTRIBUTE b NUMERIC/@DATA/0,'it\\'s, 5%',3/3 ? 1",
                "{`x`:{`0`:0,`1`:3},`y`:{`0`:3,`1`:1}}",
                "{`id`:[`a`,`b`],`x`:[0,3],`y`:[3,1]}",
                "{`count`:2,`result`:{`items`:[{`x`:0,`y`:3},{`x`:3,`y`:1}]}}",
                "{`type`:`FeatureCollection`,`features`:[{`geometry`:{`type`:`Point`,`coordinates`:[3,0]}},{`geometry`:{`type`:`Point`,`coordinates`:[1,3]}}]}"
            })
    void readsRows(String lines) {
        assertThat(Tables.numbers(table(lines))).isDeepEqualTo(new double[][] {{0, 3}, {3, 1}});
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %%MatrixMarket matrix coordinate real general/2 2 2/1 1 5   | may have been cut
            %%MatrixMarket matrix coordinate real general/2 2 1/3 1 5   | line 3: the entry lies outside
            %%MatrixMarket matrix coordinate complex general/1 1 0      | only a real, integer or pattern
            %%MatrixMarket matrix coordinate real general/999999999 2 0 | rows are empty
            1 1:2/1 99999999:1                                          | line 2: the feature 99999999 is past the limit
            1 1:2 1:3                                                   | line 1: the feature 1 occurs twice
            @relation r/@attribute a real/@data/1/2/x                   | line 6, column a: "x" is not a number
            @relation r/@attribute a real/@data/1,{5}                   | line 4: the row has a weight
            {`a`:[{`x`:1}],`b`:[{`x`:2},{`x`:3}]}                       | the JSON holds the lists a, b
            {`custom_id`:`a`,`response`:null,`error`:{`code`:429}}      | line 1: the response holds no embedding
            """)
    void namesThePlaceAndCauseOfAFault(String lines, String message) {
        assertThatThrownBy(() -> Tables.numbers(table(lines)))
                .isInstanceOf(DataException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aStrayWordDoesNotTransposeAnObject() {
        Table table = table("{`x`:{`a`:`?`,`b`:2,`c`:3},`y`:{`a`:4,`b`:5,`c`:6}}");

        assertThat(table.column("y").numbers()).containsExactly(4, 5, 6);
    }

    @Test
    void libsvmQueriesTakeTheColumnsOfTheData() {
        Layout layout =
                Layout.decode(table("1 0:5 3:1").features(Roles.SEARCH).layout().encode());

        assertThat(table("0 2:7").matching(layout).vectors().row(0)).containsExactly(0, 0, 7, 0);
        assertThatThrownBy(() -> table("0 4:7").matching(layout)).hasMessageContaining("there is a feature 4");
    }

    @Test
    void theCallerSaysWhatTheKeysOfAnObjectAre() {
        String text = "{\"cat\":[1,2],\"dog\":[3,4]}";

        assertThat(Tables.numbers(Tables.of(text, ReadOptions.DEFAULT.withKeysAsRows(true)))[0])
                .containsExactly(1, 2);
        assertThat(Tables.numbers(Tables.of(text, ReadOptions.DEFAULT.withKeysAsRows(false)))[0])
                .containsExactly(1, 3);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "128,0,0,1",
                "{\"v\":[-128,0,0,1]}",
                "name,hash\na,8000000B\n",
                "name,fp\na,10000000000000000000000000000001\n"
            })
    void bytesAndHashesUnpackToBits(String text) {
        Vectors bits = Tables.of(text, ReadOptions.DEFAULT.withPackedBits())
                .features(Roles.SEARCH)
                .vectors();

        assertThat(bits.precision()).isEqualTo(Precision.BIT);
        assertThat(bits.row(0)).hasSize(32).startsWith(1, 0).endsWith(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"id,hash\na,8000000B\n", "id,fp\na,10000000000000000000000000000001\n"})
    void aHashIsNoNumber(String text) {
        assertThatThrownBy(() -> Tables.numbers(text)).hasMessageEndingWith(Remedy.BITS.advice());
    }

    @Test
    void anEmptyLibsvmFileIsRefused() {
        assertThatThrownBy(() -> Table.read(InputStream.nullInputStream(), "a.libsvm", ReadOptions.DEFAULT))
                .hasMessage("a.libsvm: there are no rows");
    }

    @Test
    void aStrayByteInUtf8IsRefusedWhereItIs() {
        byte[] bytes = "name,x\nŁódź,1\nb?,2\n".getBytes(StandardCharsets.UTF_8);
        bytes[bytes.length - 4] = (byte) 0xE9;

        assertThatThrownBy(() -> Tables.of(bytes, ReadOptions.DEFAULT))
                .hasMessageStartingWith("data, line 3: a byte here is not UTF-8");
    }

    @Test
    void aQuotedOrTypedStringIsAValue() {
        assertThat(table("x,c/1,`NA`/2,NA/3,`EU`").column("c").categories().codes())
                .containsExactly(0, Categories.MISSING, 1);
        assertThat(table("{`c`:`NA`}/{`c`:null}/{`c`:`EU`}")
                        .column("c")
                        .categories()
                        .codes())
                .containsExactly(0, Categories.MISSING, 1);
    }

    @Test
    void givenSpellingsReplaceTheUsualOnes() {
        Table table = Tables.of(
                "x,c\n1,NA\n-999.0,gone\ngone,EU\n", ReadOptions.DEFAULT.withMissing(List.of("gone", "-999")));

        assertThat(table.column("x").numbers()).containsExactly(1, Double.NaN, Double.NaN);
        assertThat(table.column("c").categories().names()).containsExactly("NA", "EU");
    }

    @Test
    void codesAreCategoriesInPrediction() {
        Table table = table("doors,zip,floor,x" + "/2,01075,1,0.5/5+,10115,2,1.5/4,01075,1,2.5".repeat(3));

        Features features = table.features(Roles.PREDICTION.withCategories(List.of("floor")));

        assertThat(Tables.names(features.categorical())).containsExactly("doors", "zip", "floor");
    }

    @Test
    void bareSeparatorsBetweenRowsAreARowOnlyIfAskedFor() {
        String text = "a,b\n1,2\n,\n3,4\n,\n,\n";

        assertThat(Tables.of(text).features(Roles.SEARCH).describe())
                .contains("2 rows", "skipped 3 empty or comment rows");
        assertThat(Tables.of(text, ReadOptions.DEFAULT.withEmptyRows())
                        .column("a")
                        .numbers())
                .containsExactly(1, Double.NaN, 3);
    }
}
