package dev.kith.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.io.internal.source.ReadLimits;
import dev.kith.io.note.Remedy;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DelimitedTest {
    private static final double[][] ROWS = {{1.5, 2}, {-3, 4000.25}, {5, 6}};

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x,y\n1.5,2\n-3,4000.25\n5,6",
                "x,y\r\n1.5,2\r\n-3,4000.25\r\n5,6\r\n",
                "x,y\r1.5,2\r-3,4000.25\r5,6\r",
                "\uFEFFx;y\n1,5;2\n-3;4.000,25\n5;6\n",
                "x;y\n1.5;2\n-3;4000.25\n5;6\n",
                "x\ty\n1,5\t2\n-3\t4 000,25\n5\t6\n",
                "x|y\n1.5|2\n-3|4000.25\n5|6\n",
                "  x   y\n 1.5 \t 2\n-3  4000.25 \n  5  6\n",
                " x , y \n 1.5 , 2\n-3 , 4000.25\n5, 6\n",
                "\"x\",\"y\"\n\"1.5\",\"2\"\n\"-3\",\"4,000.25\"\n\"5\",\"6\"\n",
                "x,y\n\"1,5\",2\n-3,\"4000,25\"\n5,6\n",
                "x,y\n$1.50,200%\n($3.00),\"400,025%\"\n$5.00,600%\n",
                "x,y\n1.5,+2\n\u22123,4.00025E3\n5.,6e0\n",
                "x,y\n1.5 kg,2 m\n-3kg,4000.25 m\n5 kg,6\n",
                "x,y\n１．５,２\n－３,4000.25\n5,6\n",
                "name,x,y\na\0\0,1.5,2\nb,-3,4000.25\nc,5,6\n",
                "name,x,y\na,1.5,2\nb,-3,4000.25\nc,5,6\n\nTotal,3.5,4008.25\n",
                "name;x;y\na;1,5;2\nb;-3;4000,25\nc;5;6\nSumme:;;4.008,3\n",
                "x,y,name\n1.5,2,a\n-3,4000.25,b\n5,6,c\n3.5,4008.25,\" Total 2024 \"\n",
                "name,x,y\na,1.5,2\nb,-3,4000.25\nc,5,6\nSubtotal,3.5,4008.25\nGrand total,3.5,4008.25\n",
                "name,x,y\nShell,1.5,2\nEni,-3,4000.25\nTotal,5,6\n",
                "decade,x,y\n1980s,1.5,2\n1990s,-3,4000.25\n2000s,5,6\n",
                "x,y,\n1.5,2,\n-3,4000.25,\n5,6,\n",
                "x,y\n1.5,2,\n-3,4000.25,,\n5,6\n",
                "x,y,\n1.5,2\n-3,4000.25\n5,6\n",
                ",x,y\n,1.5,2\n,-3,4000.25\n,5,6\n",
                "\n\nx,y\n\n1.5,2\n,\n  \n-3,4000.25\n5,6\n\n,\n",
                "My points\nx,y\n1.5,2\n-3,4000.25\n5,6\n",
                "My points,\nExported 2024-02-01,\n,\nx,y\n1.5,2\n-3,4000.25\n5,6\n",
                "Points, as of Feb 1, 2024\nx,y\n1.5,2\n-3,4000.25\n5,6\n",
                "Points, all of them\n\nx,y\n1.5,2\n-3,4000.25\n5,6\n",
                "sep=;\nx;y\n1,5;2\n-3;4000,25\n5;6\n",
                "# made by hand\n# x y\n1.5 2\n# a remark\n-3 4000.25\n5 6\n",
                "# made by hand\nx,y\n1.5,2\n# a remark\n-3,4000.25\n5,6\n",
                "#x,y\n1.5,2\n-3,4000.25\n5,6\n",
                "\"x\" \"y\"\n\"1\" 1.5 2\n\"2\" -3 4000.25\n\"3\" 5 6\n",
                "\"\",\"x\",\"y\"\n\"1\",1.5,2\n\"2\",-3,4000.25\n\"3\",5,6\n",
                "colour,x,y\n#ff0000,1.5,2\n#00ff00,-3,4000.25\n#0000ff,5,6\n",
                "name,x,y\n\"two\nlines\",1.5,2\n5\" disk,-3,4000.25\n\"Weird\" Al,5,6\n",
                "day,x,y\n2024-02-01,1.5,2\n2024-02-02,-3,4000.25\n2024-02-03,5,6\n"
            })
    void readsTheSameRowsHoweverTheyAreWritten(String text) {
        Features features = Tables.of(text).features(Roles.SEARCH);

        assertThat(features.names()).containsExactly("x", "y");
        assertThat(Tables.rows(features.vectors())).isDeepEqualTo(ROWS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1.5,2\n-3,4000.25\n5,6\n",
                "1,5;2\n-3;4000,25\n5;6\n",
                "1,5 2\n-3 4000,25\n5 6\n",
                "1.5, 2\n-3, 4000.25\n5, 6\n",
                "1.5,2,\n-3,4000.25,\n5,6,\n",
                "My points\n1.5,2\n-3,4000.25\n5,6\n",
                "New York,1.5,2\nLe Mans,-3,4000.25\nSan Jose,5,6\n",
                "0,1\n1.5,2.0\n-3.0,4000.25\n5.0,6.0\n",
                "10%,90%\n1.5,2\n-3,4000.25\n5,6\n",
                "1min,5min\n1.5,2\n-3,4000.25\n5,6\n",
                "$1.5,$2\n-3,4000.25\n5,6\n",
                "1.5 kg,200%\n-3 kg,400025%\n5 kg,600%\n",
                ",0,1\n0,1.5,2\n1,-3,4000.25\n2,5,6\n",
                "country,2019,2020\nPeru,1.5,2\nMali,-3,4000.25\nFiji,5,6\n",
                "v\n\"[1.5, 2]\"\n\"[-3, 4000.25]\"\n\"[5, 6]\"\n",
                "id\tv\na\t[1.5, 2]\nb\t[-3, 4000.25]\nc\t[5, 6]\n",
                "id,v\na,[1.5 2. ]\nb,\"[-3.\n 4000.25]\"\nc,[5. 6.]\n",
                "id,v\na,\"{1.5,2}\"\nb,\"{-3,4000.25}\"\nc,\"{5,6}\"\n",
                "id,v\na,1.5 2.0\nb,-3.0 4000.25\nc,5.0 6.0\n",
                "id,v\na,\"[np.float64(1.5), np.float64(2.0)]\"\nb,\"[-3, 4000.25]\"\nc,\"[5, 6]\"\n"
            })
    void readsRowsWithoutPlainNames(String text) {
        assertThat(Tables.numbers(text)).isDeepEqualTo(ROWS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "3 2\n"})
    void takesTheWordOfAWordVectorAsItsId(String count) {
        Features features = Tables.of(count + "\" 1.5 2\n, -3 4000.25\n# 5 6\n").features(Roles.SEARCH);

        assertThat(Tables.texts(features.id().orElseThrow())).containsExactly("\"", ",", "#");
        assertThat(Tables.rows(features.vectors())).isDeepEqualTo(ROWS);
    }

    @Test
    void keepsAWordWithSpacesWhole() {
        Table table = Tables.of("the 1 2\nof 3 4\n. . . 5 6\nand 7 8\n1990 9 10\n");

        assertThat(Tables.texts(table.columns().getFirst())).containsExactly("the", "of", ". . .", "and", "1990");
        assertThat(Tables.numbers(table)[2]).containsExactly(5, 6);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM", "windows-1252"})
    void readsEachEncoding(String encoding) {
        byte[] bytes = "città,größe\nZürich,€1.50\nBesançon,€2\n".getBytes(Charset.forName(encoding));

        Table table = Tables.of(bytes, ReadOptions.DEFAULT);

        assertThat(Tables.texts(table.column("CITTÀ"))).containsExactly("Zürich", "Besançon");
        assertThat(table.column("größe").numbers()).containsExactly(1.5, 2);
    }

    @ParameterizedTest
    @CsvSource({
        "windows-1252,Größe",
        "windows-1252,£12",
        "windows-1251,Москва Казань Новосибирск",
        "windows-1250,Łódź Kraków Gdańsk Poznań Wrocław Plzeň",
        "Shift_JIS,東京 大阪 さいたま"
    })
    void readsCodePages(String encoding, String cell) {
        byte[] bytes = ("name,x\n" + (cell + ",1.5\n").repeat(5)).getBytes(Charset.forName(encoding));

        assertThat(Tables.of(bytes, ReadOptions.DEFAULT).column("name").text(4)).isEqualTo(cell);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "NA", "n/a", "NaN", "null", "None", "?", "#N/A", "-", "<NA>", "\"\""})
    void knowsMissingValues(String spelling) {
        Column column = Tables.of("x,y\n1," + spelling + "\n2,3\n").column("y");

        assertThat(column.isMissing(0)).isTrue();
        assertThat(column.numbers()).containsExactly(Double.NaN, 3);
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                Arguments.of("x,y\n1,2\n\n3,oops\n5,6\n", "data, line 4, column y: \"oops\" is not a number"),
                Arguments.of("1,oops,3\n4,5,6\n7,8,9\n", "data, line 1, column 2: \"oops\" is not a number"),
                Arguments.of("x,y\ncm,cm\n1,2\n3,4\n", "data, line 2, column x: \"cm\" is not a number"),
                Arguments.of("n,x\n\"a\nb\",1\nc,1f\nd,2\n", "data, line 4, column x: \"1f\" is not a number"),
                Arguments.of("x,y\n1,2\n3\n5,6\n", "data, line 3: the row \"3\" has 1 cell, but the header has 2"),
                Arguments.of("x,y\n1,2,3\n4,5,6\n", "data, line 2: the row has 3 cells, but the header has 2"),
                Arguments.of("1,2\n3,4,5\n6,7,8\n", "data, line 1: the row has 2 cells, but other rows have 3"),
                Arguments.of("7\n3,4,5\n6,7,8\n", "data, line 1: the row \"7\" has 1 cell, but other rows have 3"),
                Arguments.of(
                        "x,y,z\n1,2,3\n4,5",
                        "line 3: the row has 2 cells, but the header has 3, so the file may have been cut"),
                Arguments.of("x,n\n1,a\n2,\"b\n3,c\n", "data, line 3, column 2: a quote opens here and is not closed"),
                Arguments.of(
                        "x,n\n1,\"a\n2,\"b\n3,c\n", "data, line 2, column 2: a quote opens here and is not closed"),
                Arguments.of(
                        "x,y\n\"1,234\",2\n5,6\n",
                        "column x: \"1,234\" could mean 1234 or 1.234; settle it by setting the decimal mark"),
                Arguments.of("y\n1,5\n2,5\n", "could be one column with decimal commas, or two"),
                Arguments.of("x;y\n1.234;2\n5;6\n", "column x: \"1.234\" could mean 1.234 or 1234"),
                Arguments.of(
                        "x;y\n1,5;2\n2,5;2\n3.5;6\n",
                        "line 4, column x: \"3.5\" is not a number where the decimal mark is \",\""),
                Arguments.of(
                        "x,y\n$1,2\n$2,3\n€3,4\n", "line 4, column x: \"€3\" has another unit than the column's $"),
                Arguments.of(
                        "v\n\"[1,2]\"\n\"[1,2,3]\"\n\"[3,4]\"\n",
                        "line 3, column v: the vector has 3 numbers, but others have 2"),
                Arguments.of("x,y\n1 kg,2\n300 g,3\n", "line 3, column x: \"300 g\" has another unit"),
                Arguments.of("x,y\n1,2\n300 g,3\n2,4\n", "line 3, column x: \"300 g\" is not a number"),
                Arguments.of("x,y\n1 USD,2\n3 EUR,3\n", "line 3, column x: \"3 EUR\" has another unit"),
                Arguments.of("id,v\n1,[0.125 0.25 ... 0.75]\n", "line 2, column v: the vector was shortened"),
                Arguments.of("4 2\nthe 1 2\nof 3 4\n", "line 1 promises 4 words, but there are 2"),
                Arguments.of("\n \n", "data: the file is empty"),
                Arguments.of("x,y\n", "data: there are no rows"),
                Arguments.of("\0\1\2\3", "data: this is not a format that Kith reads"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void namesThePlaceAndCauseOfAFault(String text, String message) {
        assertThatThrownBy(() -> Tables.numbers(text))
                .isInstanceOf(DataException.class)
                .hasMessageContaining(message);
    }

    @Test
    void optionsSettleWhatIsOpen() {
        String text = "x\ty\n1,234\t2\n";

        assertThat(Tables.numbers(Tables.of(text, ReadOptions.DEFAULT.withDecimal('.')))[0])
                .containsExactly(1234, 2);
        assertThat(Tables.numbers(Tables.of(text, ReadOptions.DEFAULT.withDecimal(',')))[0])
                .containsExactly(1.234, 2);
        assertThat(Tables.of("5,7\n1,2\n", ReadOptions.DEFAULT.withHeader(true))
                        .column("7")
                        .numbers())
                .containsExactly(2);
        assertThat(Tables.of("x,y\n1,2\n", ReadOptions.DEFAULT.withHeader(false))
                        .size())
                .isEqualTo(2);
        assertThat(Tables.numbers(Tables.of("1:2\n3:4\n", ReadOptions.DEFAULT.withSeparator(':')))[1])
                .containsExactly(3, 4);
        assertThat(Tables.of("y\n1,5\n2\n", ReadOptions.DEFAULT.withDecimal(','))
                        .column("y")
                        .numbers())
                .containsExactly(1.5, 2);
        ReadOptions wide = ReadOptions.DEFAULT.withEncoding(StandardCharsets.UTF_16LE);
        assertThat(Tables.of("x\n1\n".getBytes(StandardCharsets.UTF_16LE), wide)
                        .column("x")
                        .numbers())
                .containsExactly(1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1970-02-13|43",
                "13/02/1970|43",
                "2/13/70|43",
                "13.2.1970|43",
                "13-Feb-1970|43",
                "February 13, 1970|43",
                "1970-01-02T12:00:00Z|1.5",
                "1970-01-02 14:00:00+02:00|1.5",
                "1/13/1970 6:00 PM|12.75"
            })
    void readsADateAsDaysWhenAskedTo(String date, double days) {
        Table table = Tables.of("day,x\n\"" + date + "\",1\n");

        assertThat(table.features(Roles.PREDICTION).others()).containsExactly(table.column("day"));
        assertThat(table.features(Roles.SEARCH.withColumns(List.of("day")))
                        .vectors()
                        .row(0))
                .containsExactly(days);
    }

    @Test
    void refusesADateThatCouldBeTwo() {
        String text = "day,x\n01/02/1970,1\n";

        assertThatThrownBy(Tables.of(text).column("day")::numbers).hasMessageContaining(Remedy.DATE_ORDER.advice());
        assertThat(Tables.of(text, ReadOptions.DEFAULT.withDayFirst(true))
                        .column("day")
                        .numbers())
                .containsExactly(31);
    }

    @Test
    void refusesPastTheLimits() {
        assertThatThrownBy(() -> Tables.of("1,".repeat(ReadLimits.COLUMNS) + "1\n"))
                .hasMessageContaining("limit of 1048576 columns");
        assertThatThrownBy(() -> Tables.of("x,y\n1," + "a".repeat(ReadLimits.CELL_BYTES + 1)))
                .hasMessageContaining("line 2, column 2: the cell is longer");
    }
}
