package dev.kith.io;

import dev.kith.Vectors;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;

/** Tables from text, and their numbers as arrays. */
final class Tables {
    private Tables() {}

    static Table of(String text) {
        return of(text, ReadOptions.DEFAULT);
    }

    static Table of(String text, ReadOptions options) {
        return of(text.getBytes(StandardCharsets.UTF_8), options);
    }

    static Table of(byte[] bytes, ReadOptions options) {
        return Table.read(new ByteArrayInputStream(bytes), "data", options);
    }

    static double[][] numbers(String text) {
        return numbers(of(text));
    }

    static double[][] numbers(Table table) {
        return rows(table.features(Roles.SEARCH).vectors());
    }

    static double[][] rows(Vectors vectors) {
        return IntStream.range(0, vectors.size()).mapToObj(vectors::row).toArray(double[][]::new);
    }

    static List<String> texts(Column column) {
        return IntStream.range(0, column.size()).mapToObj(column::text).toList();
    }

    static List<String> names(List<Column> columns) {
        return columns.stream().map(Column::name).toList();
    }
}
