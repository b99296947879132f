package dev.kith.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'x':1.5,'y':2}\n\n{'y':4,'x':3}\r\n",
                "\uFEFF[\n {'x': 1.5, 'y': '2'},\n {'x': 3, 'y': 4, 'note': ['a']}\n]",
                "{'p':{'x':1.5,'y':2}}\n{'p':{'x':3,'y':4}}",
                "{'id':'a','year':1999,'v':[1.5,2]}\n{'id':'b','v':[3,4]}",
                "{'v':['1.5','2'],'tags':['7','8']}\n{'v':['3','4'],'tags':['9','1']}",
                "[1.5,2]\n[3,4]\n",
                "[['a',1.5,2],['b',3,4]]",
                "[[1.5,2],[3,4]]"
            })
    void readsRows(String text) {
        assertThat(Tables.numbers(text.replace('\'', '"'))).isDeepEqualTo(new double[][] {{1.5, 2}, {3, 4}});
    }

    @Test
    void nullsAndAbsentKeysAreMissing() {
        Table table = Tables.of("{\"x\":null}\n{\"x\":NaN}\n{}\n{\"x\":1.50}\n");

        assertThat(table.column("x").numbers()).containsExactly(Double.NaN, Double.NaN, Double.NaN, 1.5);
        assertThat(table.column("x").text(3)).isEqualTo("1.50");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "{'x':1}/{'x':'oops'}/{'x':2}|data, line 2, column x: \"oops\" is not a number",
                "[/{'v':[1,2]},/{'v':[1]},/{'v':[3,4]}]|data, line 3, column v: the vector has 1 number",
                "{'v':[1,2]}/{'v':[1,true]}|data, line 2, column v: \"true\" is not a number",
                "{'x':1}/{'x':2|data, line 2: the JSON ends early",
                "[{'x':1},/{'x':2},|data, line 2: the JSON ends early",
                "{'x':1}/{'x':2,,}|data, line 2: the JSON is not valid",
                "# exported/[1,2,3]/[4,5,6]|data, line 1: the JSON is not valid",
                "{'x':1,'x':2}|Duplicate field",
                "{'x':1}/7|data, line 2: a row must be an object or an array",
                "{'x':[1,2],'y':[3,4]}|could name rows or columns"
            })
    void namesThePlaceAndCauseOfAFault(String lines, String message) {
        assertThatThrownBy(() -> Tables.numbers(lines.replace('\'', '"').replace('/', '\n')))
                .isInstanceOf(DataException.class)
                .hasMessageContaining(message);
    }

    @Test
    void refusesDeepNesting() {
        assertThatThrownBy(() -> Tables.of("{\"a\":".repeat(100_000)))
                .hasMessageContaining("deeper than the limit of 64");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void readsManyBlocks(boolean inArray) {
        int rows = 60_000;
        String text = IntStream.range(0, rows)
                .mapToObj(row -> "{\"id\":\"é" + row + "\",\"v\":[" + row + ",0.5]}")
                .collect(Collectors.joining(inArray ? ",\n" : "\n", inArray ? "[" : "", inArray ? "]" : ""));

        Table table = Tables.of(text);

        assertThat(Arrays.stream(Tables.numbers(table))
                        .mapToInt(row -> (int) row[0])
                        .toArray())
                .isEqualTo(IntStream.range(0, rows).toArray());
        assertThat(table.column("id").text(rows - 1)).isEqualTo("é" + (rows - 1));
        assertThat(table.place(rows - 1)).isEqualTo("data, line " + rows);
    }
}
