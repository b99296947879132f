package dev.kith.spark.job;

import dev.kith.Metric;
import dev.kith.io.Column;
import dev.kith.io.Features;
import dev.kith.io.Roles;
import dev.kith.io.Table;
import dev.kith.io.internal.columnar.PandasMetadata;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Chooses the features of an input by the rules of {@code kith-io}, so that the job and the command agree. */
record JobFeatures(List<String> names, Metric metric) {
    /** The features by their names in Spark, and their metric. Whichever is not given is found. */
    static JobFeatures choose(JobInput input, List<String> named, @Nullable Metric given) {
        Table table = input.outline();
        List<String> sparkNames = List.of(input.rows().columns());
        List<String> keys = new ArrayList<>();
        boolean anyNumbers = false;
        for (Column column : table.columns()) {
            String name = sparkNames.get(column.position());
            if (name.equals(input.id()) || name.equals(input.group())) {
                keys.add(column.name());
            } else {
                anyNumbers |= column.kind() == Column.Kind.NUMBER || column.kind() == Column.Kind.VECTOR;
            }
        }
        if (!anyNumbers && named.isEmpty()) {
            throw new IllegalArgumentException(input.path() + " has no columns of numbers");
        }
        Roles roles = named.isEmpty()
                ? Roles.SEARCH.withIgnored(keys)
                : Roles.SEARCH.withColumns(named.stream()
                        .map(name -> sparkNames.indexOf(JobInput.require(input.rows(), input.path(), name)))
                        .map(position -> table.columns().get(position).name())
                        .toList());
        Features found = table.features(roles);
        Metric metric = given != null ? given : found.areCoordinates() ? Metric.HAVERSINE : Metric.EUCLIDEAN;
        List<Column> features = found.numeric();
        // A schema does not give a vector's length, so the join checks that it is a pair of coordinates.
        if (metric.equals(Metric.HAVERSINE) && features.getFirst().kind() != Column.Kind.VECTOR) {
            features = table.features(roles.withCoordinates()).numeric();
        }
        return new JobFeatures(
                features.stream()
                        .map(column -> sparkNames.get(column.position()))
                        .toList(),
                metric);
    }

    /** The names and kinds of typed columns. pandas's index and durations are not numbers. */
    static Table outline(String path, StructType schema, PandasMetadata pandas) {
        SequencedMap<String, Column.Kind> kinds = new LinkedHashMap<>();
        for (StructField field : schema.fields()) {
            DataType type = field.dataType();
            boolean hidden =
                    pandas.index().contains(field.name()) || pandas.opaque().contains(field.name());
            kinds.put(
                    field.name(),
                    hidden
                            ? Column.Kind.TEXT
                            : isVector(type)
                                    ? Column.Kind.VECTOR
                                    : type instanceof NumericType ? Column.Kind.NUMBER : Column.Kind.TEXT);
        }
        return Table.ofSchema(path, kinds);
    }

    static boolean isVector(DataType type) {
        return type.equals(SQLDataTypes.VectorType())
                || (type instanceof ArrayType array && array.elementType() instanceof NumericType);
    }
}
