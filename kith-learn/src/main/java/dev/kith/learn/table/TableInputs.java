package dev.kith.learn.table;

import dev.kith.BadValueException;
import dev.kith.io.Column;
import dev.kith.io.DataException;
import dev.kith.io.Features;
import dev.kith.learn.Inputs;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Turns the features of a table into the {@link Inputs} of a model. */
public final class TableInputs {
    private TableInputs() {}

    /** Rows to fit something to, in which spellings such as {@code Yes} and {@code yes} are one category. */
    public static Inputs of(Features features, Consumer<DatasetNote> notes) {
        return of(features, true, notes);
    }

    /** Rows for a model that is fitted, which matches their spellings with its own. */
    public static Inputs ofNew(Features features) {
        return of(features, false, _ -> {});
    }

    /**
     * Runs work on a table's features, and restates the refusal of a value with its file, line and column.
     *
     * @throws DataException in place of a {@link BadValueException}
     */
    public static <T> T locating(Features features, Supplier<T> work) {
        try {
            return work.get();
        } catch (BadValueException e) {
            throw features.refuse(e);
        }
    }

    static Inputs of(Features features, boolean merges, Consumer<DatasetNote> notes) {
        Inputs inputs = features.numeric().isEmpty()
                ? Inputs.ofSize(features.table().size())
                : Inputs.of(features.vectors(), features.names());
        for (Column column : features.categorical()) {
            ColumnClasses classes = ColumnClasses.of(column, List.of(), merges);
            classes.note().ifPresent(notes);
            inputs = inputs.withText(column.name(), classes.labels());
        }
        return inputs;
    }
}
