package dev.kith.spark;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.when;

import dev.kith.spark.internal.block.SourceColumns;
import dev.kith.spark.internal.block.ValueDictionary;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.IntegralType;
import org.jspecify.annotations.Nullable;

/** A DataFrame as one side of a join. Ids that are not whole numbers are numbered on the way in, and restored after. */
final class JoinInput {
    private static final String NAME = "name";
    private static final String FEATURES = "features";
    private static final String GROUP = "group";
    private static final String LABEL = "label";
    private static final String ID_CODE = "id_code";
    private static final String GROUP_CODE = "group_code";
    private static final int UNKNOWN_GROUP = -1;

    private final Dataset<Row> frame;
    private final DataType idType;
    private final @Nullable ValueDictionary ids;
    private final boolean labelled;

    private JoinInput(Dataset<?> rows, Column id, Column features, Column group, @Nullable Column label) {
        this.labelled = label != null;
        this.frame = rows.select(
                id.as(NAME), features.as(FEATURES), group.as(GROUP), (label == null ? lit(0) : label).as(LABEL));
        this.idType = SourceColumns.type(frame, col(NAME));
        SourceColumns.readAs(SourceColumns.type(frame, col(FEATURES)));
        this.ids = idType instanceof IntegralType ? null : new ValueDictionary(frame, col(NAME));
    }

    static JoinInput grouped(Dataset<?> rows, String id, String features, @Nullable String group) {
        return new JoinInput(rows, col(id), col(features), group == null ? lit(0) : col(group), null);
    }

    static JoinInput labelled(Dataset<?> rows, Column id, Column features, Column label) {
        return new JoinInput(rows, id, features, lit(0), label);
    }

    /** Numbers the groups of these rows. */
    ValueDictionary groups() {
        return new ValueDictionary(frame, col(GROUP));
    }

    SourceColumns source(String noun, @Nullable ValueDictionary groups) {
        Dataset<Row> coded = ids == null ? frame : ids.encode(frame, col(NAME), ID_CODE);
        return new SourceColumns(
                groups == null ? coded : groups.encode(coded, col(GROUP), GROUP_CODE),
                noun,
                ids == null ? col(NAME) : when(col(NAME).isNotNull(), col(ID_CODE)),
                col(NAME),
                col(FEATURES),
                labelled ? col(LABEL) : null,
                groups == null ? null : coalesce(col(GROUP_CODE), lit(UNKNOWN_GROUP)));
    }

    /** Gives a result's column of these rows' ids the values and the type that they came with. */
    Dataset<Row> restore(Dataset<Row> result, String column) {
        return ids == null ? result.withColumn(column, col(column).cast(idType)) : ids.decode(result, column);
    }
}
