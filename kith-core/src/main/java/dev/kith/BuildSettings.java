package dev.kith;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.FittedDistances;
import dev.kith.internal.plan.Engines;
import dev.kith.internal.plan.RecallTarget;
import dev.kith.internal.segment.IndexSettings;
import dev.kith.internal.segment.LiveIndex;
import dev.kith.internal.segment.RowBatch;
import dev.kith.internal.segment.SegmentBuilder;
import dev.kith.internal.segment.Snapshot;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.SpillDirectory;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the builder of an index or a store has been told. It checks that against the rows, and builds. */
final class BuildSettings {
    Metric metric = Metric.EUCLIDEAN;
    Method method = Method.auto();
    Workers workers = Workers.allCores();
    long seed;
    long memoryBudget;
    long expectedQueries = Long.MAX_VALUE;
    OptionalDouble recall = OptionalDouble.empty();

    @Nullable
    Vectors sampleQueries;

    @Nullable
    Precision precision;

    /** Builds over some rows, which {@code batch} pairs with their ids once they are rounded. */
    Index build(Vectors rows, Function<Rows, RowBatch> batch) {
        return index(snapshot(rows, batch), SpillDirectory.NONE, "index");
    }

    /** The index of a store that has no rows yet. */
    Index emptyStore(SpillDirectory spill) {
        return index(snapshot(Vectors.of(new float[0][]), none -> RowBatch.numbered(none, 0)), spill, "store");
    }

    private Index index(Snapshot first, SpillDirectory spill, String noun) {
        return new Index(new LiveIndex(first, spill, noun), KithFile.create(KithFile.INDEX), false).using(workers);
    }

    private Snapshot snapshot(Vectors given, Function<Rows, RowBatch> batch) {
        Vectors rows = precision == null
                ? given
                : new Vectors(Rounding.apply(given.rows, precision.encoding(), given.isSparse(), workers));
        SegmentBuilder builder = new SegmentBuilder(
                check(rows), SpillDirectory.NONE, metric.isCustom() ? workers.inCallersContext() : workers);
        return Snapshot.build(rows.rows, () -> batch.apply(rows.rows), builder, expectedQueries);
    }

    private IndexSettings check(Vectors rows) {
        Engines.checkPairing(method.spec, metric.distance);
        Engines.checkEncoding(method.spec, rows.rows.encoding());
        RecallTarget target = target(rows.dimensions());
        Checks.rows("row", rows.rows, rows.dimensions(), metric, workers);
        Distance fitted = FittedDistances.fit(metric.distance, rows.rows, workers);
        return new IndexSettings(fitted, method.spec, seed, target, precision == null ? null : precision.encoding());
    }

    private @Nullable RecallTarget target(int dimensions) {
        if (sampleQueries == null) {
            return recall.isEmpty() ? null : new RecallTarget(recall.getAsDouble(), null, memoryBudget);
        }
        if (recall.isEmpty() || sampleQueries.size() == 0) {
            throw new IllegalArgumentException("sample queries need a target recall, and at least one query");
        }
        Rows queries = sampleQueries.rows;
        Checks.rows("sample query", queries, dimensions, metric, workers);
        return new RecallTarget(recall.getAsDouble(), IndexSettings.copy(queries), memoryBudget);
    }
}
