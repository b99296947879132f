package dev.kith.io.array;

import dev.kith.io.DataException;
import dev.kith.io.ReadOptions;
import dev.kith.io.source.Content;
import dev.kith.io.source.Messages;
import dev.kith.io.source.Source;
import java.util.List;
import java.util.Optional;

/** The named arrays of one file, of which one is the data. */
abstract class Archive {
    final Content content;
    final ReadOptions options;

    Archive(Content content, ReadOptions options) {
        this.content = content;
        this.options = options;
    }

    abstract List<String> names();

    abstract boolean hasColumns(String array);

    abstract ArraySource array(String array);

    /** The array that was asked for, or else "train" as in ann-benchmarks, or else the only one with columns. */
    final Source choose() {
        List<String> names = names();
        if (names.isEmpty()) {
            throw new DataException(content.name(), "the file holds no arrays");
        }
        String wanted = options.array().orElse("train");
        if (names.contains(wanted)) {
            return array(wanted).within(this);
        }
        if (options.array().isPresent()) {
            throw new DataException(
                    content.name(),
                    "there is no array " + Messages.quote(wanted) + "; the arrays are " + Messages.list(names));
        }
        List<String> tables = names.size() == 1
                ? names
                : names.stream().filter(this::hasColumns).toList();
        if (tables.size() != 1) {
            throw new DataException(
                    content.name(), "the file holds the arrays " + Messages.list(names) + "; choose one with --array");
        }
        return array(tables.getFirst()).within(this);
    }

    final Optional<Source> find(String array) {
        return names().contains(array) ? Optional.of(array(array)) : Optional.empty();
    }

    /** What messages call an array. */
    final String label(String array) {
        return names().size() == 1 ? content.name() : content.name() + " (" + Messages.clip(array) + ")";
    }
}
