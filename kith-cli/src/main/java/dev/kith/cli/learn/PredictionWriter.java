package dev.kith.cli.learn;

import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.Numbers;
import dev.kith.cli.options.OutputOptions;
import dev.kith.io.Column;
import dev.kith.io.Features;
import dev.kith.io.RowWriter;
import dev.kith.learn.Evidence;
import dev.kith.learn.Inputs;
import dev.kith.learn.LabelPrediction;
import dev.kith.learn.Labels;
import dev.kith.learn.Mean;
import dev.kith.learn.Model;
import dev.kith.learn.Prediction;
import dev.kith.learn.Targets;
import dev.kith.learn.ValuePrediction;
import dev.kith.learn.Values;
import dev.kith.learn.Vote;
import dev.kith.learn.table.TableInputs;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Predicts a table block by block, so that memory does not grow with it, and writes the rows of the result. */
final class PredictionWriter {
    /** A block holds a few neighbours for each training row, since a tree is faster on queries that lie densely. */
    private static final int NEIGHBORS_PER_ROW = 4;

    private static final int MIN_NEIGHBORS_PER_BLOCK = 1 << 20;
    private static final int MAX_NEIGHBORS_PER_BLOCK = 1 << 22;
    private static final int MIN_PER_BLOCK = 2048;

    /** A whole number just as Java would write it. */
    private static final Pattern PLAIN_INTEGER = Pattern.compile("0|-?[1-9]\\d{0,17}");

    private final SavedModel predictor;
    private final Model<?> model;
    private final Features features;
    private final PredictionColumns columns;
    private final List<Column> shown;
    private final @Nullable Column id;
    private final List<Consumer<RowWriter>> classes;
    private final AtomicInteger unanswered = new AtomicInteger();

    PredictionWriter(SavedModel predictor, Features features, PredictionColumns columns) {
        this.predictor = predictor;
        this.model = predictor.model();
        this.features = features;
        this.columns = columns;
        this.shown = columns.shown(features.table());
        this.id = features.id().orElse(null);
        this.classes = model.targets() instanceof Labels<?> labels ? cells(labels) : List.of();
    }

    void write(OutputOptions output, Console console) {
        Inputs inputs = TableInputs.ofNew(features);
        ModelText.unseen(model.preprocessing(), inputs, features).ifPresent(console::note);
        ModelText.emptyRows(inputs, features).ifPresent(console::note);
        int size = inputs.size();
        int neighbors =
                Math.clamp((long) NEIGHBORS_PER_ROW * model.size(), MIN_NEIGHBORS_PER_BLOCK, MAX_NEIGHBORS_PER_BLOCK);
        int blockSize = Math.max(MIN_PER_BLOCK, neighbors / model.choice().k());
        output.write(console, header(), writer -> {
            for (int start = 0; start < size; start += blockSize) {
                int from = start;
                int to = from + Math.min(blockSize, size - from);
                List<? extends Prediction> block = TableInputs.locating(
                        features,
                        () -> model.predictAll(
                                inputs,
                                from,
                                to,
                                (_, done, _) -> console.progress().report("predicting", from + done, size)));
                console.finish();
                writer.rows(block.size(), (out, i) -> write(from + i, block.get(i), out));
            }
        });
        if (unanswered.get() > 0) {
            console.note("No prediction for " + Numbers.count(unanswered.get(), "row")
                    + ", with no neighbour within the radius.");
        }
    }

    /** What tells the columns of several targets apart. */
    static List<String> suffixes(Targets targets) {
        return targets instanceof Values values && values.width() > 1
                ? values.names().stream().map(name -> "_" + name).toList()
                : List.of("");
    }

    private boolean adjusts() {
        return model.choice().adjustment() > 0;
    }

    private List<String> header() {
        List<String> header = new ArrayList<>(List.of("row"));
        List<String> suffixes = suffixes(model.targets());
        for (String suffix : suffixes) {
            header.addAll(List.of("prediction" + suffix, classes.isEmpty() ? "spread" + suffix : "probability"));
        }
        if (columns.probabilities && model.targets() instanceof Labels<?> labels) {
            labels.classes().forEach(label -> header.add("probability_" + label));
        }
        if (columns.explain) {
            header.addAll(List.of("rank", "id", "distance", "weight"));
            suffixes.forEach(suffix -> header.add("target" + suffix));
            suffixes.stream().filter(_ -> adjusts()).forEach(suffix -> header.add("adjustment" + suffix));
        }
        shown.forEach(column -> header.add(header.contains(column.name()) ? "new_" + column.name() : column.name()));
        return header;
    }

    private void write(int row, Prediction prediction, RowWriter writer) {
        if (prediction.isEmpty()) {
            unanswered.incrementAndGet();
        }
        List<? extends Evidence<?>> neighbors = columns.explain ? prediction.neighbors() : List.of();
        for (int rank = 0; rank < Math.max(1, neighbors.size()); rank++) {
            var _ = id == null ? writer.number(row) : writer.text(id.text(row));
            switch (prediction) {
                case LabelPrediction<?> label -> write(label.vote(), writer);
                case ValuePrediction value -> {
                    for (Mean mean : value.means()) {
                        writer.number(mean.value()).number(mean.spread());
                    }
                }
            }
            if (!neighbors.isEmpty()) {
                write(neighbors.get(rank), writer.number(rank + 1L));
                List<Double> adjustments = neighbors.get(rank).adjustments();
                if (adjusts() && prediction instanceof LabelPrediction<?> label) {
                    writer.number(
                            label.isEmpty()
                                    ? Double.NaN
                                    : adjustments.get(label.vote().winner()));
                } else {
                    adjustments.forEach(writer::number);
                }
            } else if (columns.explain) {
                skip(4 + suffixes(model.targets()).size() * (adjusts() ? 2 : 1), writer);
            }
            for (Column column : shown) {
                writer.cell(column, row);
            }
            writer.endRow();
        }
    }

    private void write(Vote vote, RowWriter writer) {
        if (vote.isEmpty()) {
            skip(2 + (columns.probabilities ? classes.size() : 0), writer);
            return;
        }
        classes.get(vote.winner()).accept(writer);
        writer.number(vote.probability(vote.winner()));
        if (columns.probabilities) {
            for (double probability : vote.probabilities()) {
                writer.number(probability);
            }
        }
    }

    private void write(Evidence<?> neighbor, RowWriter writer) {
        int row = (int) neighbor.id();
        predictor.writeId(row, writer);
        writer.number(neighbor.distance()).number(neighbor.weight());
        switch (model.targets()) {
            case Labels<?> labels -> classes.get(labels.code(row)).accept(writer);
            case Values values -> {
                for (int target = 0; target < values.width(); target++) {
                    writer.number(values.get(row, target));
                }
            }
        }
    }

    private static void skip(int cells, RowWriter writer) {
        for (int i = 0; i < cells; i++) {
            writer.missing();
        }
    }

    /** How to write each class: as a number if all of them are whole numbers. */
    private static List<Consumer<RowWriter>> cells(Labels<?> labels) {
        List<String> names = labels.classes().stream().map(String::valueOf).toList();
        boolean numeric = names.stream().allMatch(PLAIN_INTEGER.asMatchPredicate());
        return names.stream()
                .<Consumer<RowWriter>>map(
                        name -> numeric ? writer -> writer.number(Long.parseLong(name)) : writer -> writer.text(name))
                .toList();
    }
}
