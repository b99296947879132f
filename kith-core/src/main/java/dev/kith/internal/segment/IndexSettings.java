package dev.kith.internal.segment;

import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.GowerColumn;
import dev.kith.internal.plan.Engines;
import dev.kith.internal.plan.RecallTarget;
import dev.kith.internal.sketch.SketchSpace;
import dev.kith.internal.store.RowConversions;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked of an index. Every merge builds from these again, so the choice of method, its settings and its
 * calibration all follow the rows as they change.
 *
 * @param precision the dense encoding that all rows are rounded to, if one was asked for
 */
public record IndexSettings(
        Distance distance,
        MethodSpec spec,
        long seed,
        @Nullable RecallTarget target,
        @Nullable RowEncoding precision) {
    public IndexSettings {
        Engines.checkPairing(spec, distance);
        if (precision != null
                && precision != RowEncoding.DOUBLE
                && distance instanceof Distance.Gower gower
                && gower.columns().stream().anyMatch(GowerColumn::isCategorical)) {
            throw new IllegalArgumentException("rounding to " + precision + " would change the codes of categories");
        }
    }

    static IndexSettings open(Sections sections, Distance distance) {
        RecallTarget target = null;
        if (sections.has("target")) {
            Rows queries = sections.has("queries/data") ? copy(Rows.open(sections.under("queries"))) : null;
            long budget = sections.has("memory-budget") ? sections.longs("memory-budget")[0] : 0;
            target = new RecallTarget(sections.doubles("target")[0], queries, budget);
        }
        RowEncoding precision = sections.has("precision") ? RowEncoding.ofCode(sections.ints("precision")[0]) : null;
        return new IndexSettings(
                distance, MethodSpec.parse(sections.text("method")), sections.longs("seed")[0], target, precision);
    }

    /** Sample queries outlive the file and the table that they came from. */
    public static Rows copy(Rows queries) {
        return queries.select(IntStream.range(0, queries.size()).toArray());
    }

    /** The encoding of an index once it has these rows too. With no dimensions yet, it takes the kind of its first. */
    RowEncoding encodingWith(Snapshot.Shape shape, Rows rows) {
        RowEncoding current = shape.dimensions() == 0 ? rows.encoding() : shape.encoding();
        if (precision == null) {
            return RowConversions.joint(current, rows);
        }
        return current.isSparse() ? precision.sparse() : precision;
    }

    /** Whether the settings leave room for the few neighbours that sketches lose, and the rows suit them. */
    boolean allowsSketches(Snapshot.Shape shape) {
        return target != null
                && target.recall() < 1
                && !shape.encoding().isSparse()
                && SketchSpace.suits(distance, shape.dimensions());
    }

    void save(Sections sections) {
        sections.put("method", spec.toString()).put("seed", new long[] {seed});
        if (precision != null) {
            sections.put("precision", new int[] {precision.code()});
        }
        if (target != null) {
            sections.put("target", new double[] {target.recall()});
            if (target.memoryBudget() > 0) {
                sections.put("memory-budget", new long[] {target.memoryBudget()});
            }
            if (target.queries() != null) {
                target.queries().save(sections.under("queries"));
            }
        }
    }
}
