package dev.kith.io.internal.sparse;

import dev.kith.Precision;
import dev.kith.SparseBuilder;
import dev.kith.Vectors;
import dev.kith.io.internal.source.BadCellException;
import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.MessageText;
import dev.kith.io.internal.source.ReadLimits;
import dev.kith.io.internal.source.ReadSettings;
import dev.kith.io.internal.source.TableSource;
import dev.kith.io.internal.source.TextLines;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * LIBSVM's and SVMlight's text: a label and then pairs such as 7:0.5 on each line. The file states neither its width nor
 * whether its columns count from 0 or 1. So the name of the vector column records the latter, and queries follow the data.
 */
public final class LibsvmFile extends SparseSource {
    private static final String FROM_ONE = "features";
    private static final String FROM_ZERO = "features from 0";

    private final Map<String, List<String>> others;
    private final long[] lines;
    private final int first;
    private final ReadSettings options;

    private LibsvmFile(
            String name,
            Vectors vectors,
            int first,
            Map<String, List<String>> others,
            long[] lines,
            ReadSettings options) {
        super(name, first == 0 ? FROM_ZERO : FROM_ONE, vectors, others, options);
        this.others = others;
        this.lines = lines;
        this.first = first;
        this.options = options;
    }

    public static TableSource open(FileContent content, ReadSettings options) {
        SparseBuilder builder = Vectors.sparseBuilder(Precision.DOUBLE);
        List<String> labels = new ArrayList<>();
        List<String> groups = new ArrayList<>();
        Map<String, String> shared = new HashMap<>();
        LongStream.Builder numbers = LongStream.builder();
        int first = 1;
        int last = 1;
        for (TextLines lines = new TextLines(content); lines.next(); ) {
            List<String> words = SparseText.words(lines.text(), '#');
            if (words.isEmpty()) {
                continue;
            }
            int at = 0;
            labels.add(shared.computeIfAbsent(words.get(at).contains(":") ? "" : words.get(at++), label -> label));
            groups.add(
                    at < words.size() && words.get(at).startsWith("qid:")
                            ? words.get(at++).substring("qid:".length())
                            : "");
            try {
                int[] columns = addRow(words.subList(at, words.size()), builder);
                first = columns.length == 0 ? first : Math.min(first, columns[0]);
                last = columns.length == 0 ? last : Math.max(last, columns[columns.length - 1]);
            } catch (BadCellException e) {
                throw e.at(lines.place());
            }
            numbers.add(lines.number());
        }
        if (labels.isEmpty()) {
            throw new FormatException(content.name(), "there are no rows");
        }
        Map<String, List<String>> others = new LinkedHashMap<>(Map.of("label", labels));
        if (groups.stream().anyMatch(group -> !group.isEmpty())) {
            others.put("query_id", groups);
        }
        Vectors rows = shift(builder.build(last + 1), -first, last + 1 - first);
        return new LibsvmFile(
                content.name(), rows, first, others, numbers.build().toArray(), options);
    }

    @Override
    public String place(int row) {
        return name() + ", line " + lines[row];
    }

    @Override
    public Optional<TableSource> widenedTo(String column, int width) {
        int dataFirst = column.equals(FROM_ZERO) ? 0 : column.equals(FROM_ONE) ? 1 : first;
        int last = first + vectors().dimensions() - 1;
        if (first < dataFirst || last >= dataFirst + width) {
            throw new FormatException(
                    name(),
                    "there is a feature " + (first < dataFirst ? first : last) + ", but the data's go from " + dataFirst
                            + " to " + (dataFirst + width - 1)
                            + "; add it to one of the data's rows, with the value 0");
        }
        return Optional.of(new LibsvmFile(
                name(), shift(vectors().toSparse(), first - dataFirst, width), dataFirst, others, lines, options));
    }

    /** Adds the pairs of one line, and returns their columns in order. */
    private static int[] addRow(List<String> pairs, SparseBuilder builder) {
        int[] columns = new int[pairs.size()];
        double[] values = new double[pairs.size()];
        for (int i = 0; i < columns.length; i++) {
            String pair = pairs.get(i);
            int colon = pair.indexOf(':');
            if (colon < 0) {
                throw new BadCellException(MessageText.quote(pair) + " is not a pair such as 7:0.5");
            }
            long column = SparseText.count(pair.substring(0, colon));
            if (column >= ReadLimits.SPARSE_COLUMNS) {
                throw new BadCellException(
                        "the feature " + column + " is past the limit of " + (ReadLimits.SPARSE_COLUMNS - 1));
            }
            columns[i] = (int) column;
            values[i] = SparseText.number(pair.substring(colon + 1));
        }
        builder.add(columns.clone(), values, columns.length);
        Arrays.sort(columns);
        for (int i = 1; i < columns.length; i++) {
            if (columns[i] == columns[i - 1]) {
                throw new BadCellException("the feature " + columns[i] + " occurs twice");
            }
        }
        return columns;
    }

    private static Vectors shift(Vectors rows, int offset, int width) {
        SparseBuilder builder = Vectors.sparseBuilder(Precision.DOUBLE);
        for (int row = 0; row < rows.size(); row++) {
            int[] columns = rows.nonZeroColumns(row);
            Arrays.setAll(columns, i -> columns[i] + offset);
            builder.add(columns, rows.nonZeroValues(row), columns.length);
        }
        return builder.build(width);
    }
}
