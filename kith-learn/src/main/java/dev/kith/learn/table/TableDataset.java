package dev.kith.learn.table;

import dev.kith.io.Features;
import dev.kith.learn.Dataset;
import java.util.List;

/**
 * A table as data to learn from.
 *
 * @param features the columns behind the dataset's inputs
 * @param data the rows and their targets
 * @param target what to call the targets
 * @param notes what was guessed, merged or left out
 */
public record TableDataset(Features features, Dataset data, String target, List<DatasetNote> notes) {}
