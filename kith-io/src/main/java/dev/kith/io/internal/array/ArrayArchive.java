package dev.kith.io.internal.array;

import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.MessageText;
import dev.kith.io.internal.source.ReadSettings;
import dev.kith.io.internal.source.TableSource;
import dev.kith.io.note.ReadNote;
import dev.kith.io.note.Remedy;
import java.util.List;
import java.util.Optional;

/** The named arrays of one file, of which one is the data. */
abstract class ArrayArchive {
    final FileContent content;
    final ReadSettings options;

    ArrayArchive(FileContent content, ReadSettings options) {
        this.content = content;
        this.options = options;
    }

    abstract List<String> names();

    abstract boolean hasColumns(String array);

    abstract ArraySource array(String array);

    /** The array that was asked for, or else "train" as in ann-benchmarks, or else the only one with columns. */
    final TableSource choose() {
        List<String> names = names();
        if (names.isEmpty()) {
            throw new FormatException(content.name(), "the file holds no arrays");
        }
        String wanted = options.array().orElse("train");
        if (names.contains(wanted)) {
            return chosen(wanted);
        }
        if (options.array().isPresent()) {
            throw new FormatException(
                    content.name(),
                    "there is no array " + MessageText.quote(wanted) + "; the arrays are " + MessageText.list(names));
        }
        List<String> tables = names.size() == 1
                ? names
                : names.stream().filter(this::hasColumns).toList();
        if (tables.size() != 1) {
            throw new FormatException(
                    content.name(), "the file holds the arrays " + MessageText.list(names), Remedy.ARRAY);
        }
        return chosen(tables.getFirst());
    }

    private TableSource chosen(String array) {
        TableSource source = array(array).within(this);
        return names().size() == 1 || options.array().isPresent()
                ? source
                : source.note(ReadNote.Topic.ARRAY, "one of the arrays " + MessageText.list(names()));
    }

    final Optional<TableSource> find(String array) {
        return names().contains(array) ? Optional.of(array(array)) : Optional.empty();
    }

    /** What messages call an array. */
    final String label(String array) {
        return names().size() == 1 ? content.name() : content.name() + " (" + MessageText.clip(array) + ")";
    }
}
