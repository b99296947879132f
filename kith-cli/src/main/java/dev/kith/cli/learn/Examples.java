package dev.kith.cli.learn;

import dev.kith.BadValueException;
import dev.kith.io.Column;
import dev.kith.io.Features;
import dev.kith.learn.Dataset;
import dev.kith.learn.Inputs;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/**
 * A table as data to learn from.
 *
 * @param features the columns behind the dataset's inputs
 * @param data the rows and their targets
 * @param target what to call the targets
 */
public record Examples(Features features, Dataset data, String target) {
    /** The numbers and the categories of a table. */
    public static Inputs inputs(Features features) {
        return inputs(features, _ -> List.of());
    }

    /** The same for new rows, whose categories take the spelling that is known for each column of text. */
    static Inputs inputs(Features features, IntFunction<List<String>> known) {
        Inputs inputs = features.numeric().isEmpty()
                ? Inputs.ofSize(features.table().size())
                : Inputs.of(features.vectors(), features.names());
        for (Column column : features.categorical()) {
            inputs = inputs.withText(
                    column.name(),
                    Spellings.classes(column, known.apply(inputs.textNames().size())));
        }
        return inputs;
    }

    /** The categories of the column of text at this place among the features. */
    List<String> categories(int column) {
        return Spellings.classes(features.categorical().get(column), List.of()).classes();
    }

    /** Runs work on a table's features, and restates the refusal of a value with its file, line and column. */
    public static <T> T naming(Features features, Supplier<T> work) {
        try {
            return work.get();
        } catch (BadValueException e) {
            throw features.refuse(e);
        }
    }
}
