package dev.kith.io;

import dev.kith.io.internal.detect.FormatDetector;
import dev.kith.io.internal.source.CellKind;
import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.TableSource;
import java.util.List;
import java.util.Optional;

/** Reads a file that holds one label for each row of another. */
final class LabelFile {
    private LabelFile() {}

    static Column read(FileContent content, int rows, ReadOptions options) {
        Table table = open(content, rows, options);
        List<Column> columns = table.columns();
        List<Column> labels = columns.size() == 1
                ? columns
                : columns.stream().filter(column -> !KeyColumns.isKey(column)).toList();
        if (Features.dimensions(labels) != 1) {
            throw table.refuse("a file of labels needs one column, but this has " + Features.dimensions(labels));
        }
        if (table.size() != rows) {
            throw table.refuse("there are " + table.size() + " labels for " + rows + " rows");
        }
        return labels.getFirst();
    }

    /** A single column shows little of its layout, so what is known of it corrects the first guess. */
    private static Table open(FileContent content, int rows, ReadOptions options) {
        TableSource source = FormatDetector.open(content, options.settings());
        if (source.separator().equals(Optional.of(' ')) && options.separator().isEmpty()) {
            return open(content, rows, options.withSeparator('\t'));
        }
        if (options.header().isEmpty()) {
            boolean words = source.fields().stream().allMatch(field -> field.kind() == CellKind.TEXT);
            if (words && source.named() && source.size() == rows - 1) {
                return open(content, rows, options.withHeader(false));
            }
            if (source.size() == rows + 1 && source.mayHaveHeader()) {
                return open(content, rows, options.withHeader(true));
            }
        }
        return new Table(source.sibling("y").or(() -> source.sibling("labels")).orElse(source), options);
    }
}
