package dev.kith.cli.search;

import dev.kith.BadValueException;
import dev.kith.IgnoredColumn;
import dev.kith.Index;
import dev.kith.Metric;
import dev.kith.Vectors;
import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.RemedyOptions;
import dev.kith.io.Column;
import dev.kith.io.DataException;
import dev.kith.io.Features;
import dev.kith.io.note.Remedy;
import java.util.List;
import java.util.Optional;

/** A table whose features are the points of a metric: rows to index, rows to add, or queries. */
record SearchTable(Features features, Metric metric) {
    Vectors points() {
        try {
            return metric.isGower() ? GowerPoints.of(features, metric) : features.vectors();
        } catch (DataException e) {
            if (!e.remedy().equals(Optional.of(Remedy.CORRECT_CELL))) {
                throw e;
            }
            String advice = metric.isGower() ? "name it in --categories" : "compare text with --metric gower";
            throw new IllegalArgumentException(RemedyOptions.message(e) + ", or " + advice, e);
        }
    }

    /** The name of each coordinate. */
    List<String> names() {
        return metric.isGower() ? GowerPoints.names(features, metric) : features.names();
    }

    /** The ids that the user knows the rows by. */
    RowCells ids() {
        return features.id()
                .map(id -> RowCells.ofKeys(row -> id.text((int) row)))
                .orElse(RowCells.IDS);
    }

    /** The column of a name, whatever its letter case. An unknown name is refused. */
    RowCells column(String name) {
        Column column = features.table().column(name);
        return features.id().equals(Optional.of(column)) ? ids() : RowCells.of(column);
    }

    /** Indexes the table's points, and names the line and column of a bad value or a repeated id. */
    Index build(Index.Builder builder, Vectors points, Console console) {
        features.id().ifPresent(Column::requireUnique);
        try {
            Index index = builder.build(points);
            noteIgnored(index.metric(), console);
            return index;
        } catch (BadValueException e) {
            throw refuse(e);
        }
    }

    /** Restates the library's refusal of one of the points with the file, line and column. */
    RuntimeException refuse(BadValueException bad) {
        DataException refusal = features.refuse(bad);
        return Double.isNaN(features.vectors().get(bad.row(), bad.column()))
                ? new IllegalArgumentException(
                        RemedyOptions.message(refusal) + "; --metric gower takes missing values", refusal)
                : refusal;
    }

    private void noteIgnored(Metric fitted, Console console) {
        if (!fitted.ignoredColumns().isEmpty()) {
            List<String> names = names();
            List<String> ignored = fitted.ignoredColumns().stream()
                    .map(column -> names.get(column.column())
                            + (column.reason() == IgnoredColumn.Reason.CONSTANT
                                    ? " (constant)"
                                    : " (follows from other columns)"))
                    .toList();
            console.note("mahalanobis leaves out " + String.join(", ", ignored));
        }
    }
}
