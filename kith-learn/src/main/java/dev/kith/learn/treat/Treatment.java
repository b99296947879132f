package dev.kith.learn.treat;

import dev.kith.learn.Step;
import dev.kith.learn.Transform;
import dev.kith.learn.internal.relevance.Relevance;
import java.util.Arrays;
import java.util.Locale;
import java.util.OptionalInt;

/**
 * A step that leaves fewer or better columns, as in {@code Knn.classifier().steps(Treatment.parse("relief:10"))}. Like
 * every step, it is fitted on the training rows of each fold and saved with the model.
 *
 * @param kind what it does
 * @param columns how many columns it leaves, or empty to let it choose; it never leaves more than it is given
 */
public record Treatment(Kind kind, OptionalInt columns) implements Step {
    /** The ways to treat columns. */
    public enum Kind {
        /** Keeps the columns whose mean varies most with the target. Left to choose, it keeps all that clearly do. */
        FILTER,
        /** Keeps the columns that ReliefF ranks highest, which may help only together. It chooses like the filter. */
        RELIEF,
        /** Projects on the axes of most variance. Left to choose, it keeps 95% of the variance, in at most 64. */
        PCA,
        /** Projects on random axes, which keeps distances roughly. Left to choose, it takes half, and at most 128. */
        RANDOM,
        /** Learns a projection under which neighbours share their target. Left to choose, it takes at most 32. */
        NCA;

        /** The name that {@link Treatment#parse} reads. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Checks that the treatment leaves a column. */
    public Treatment {
        if (columns.orElse(1) < 1) {
            throw new IllegalArgumentException(kind + " must leave at least 1 column, not " + columns.orElseThrow());
        }
    }

    /** A treatment that chooses how many columns to leave. */
    public static Treatment of(Kind kind) {
        return new Treatment(kind, OptionalInt.empty());
    }

    /** A treatment that leaves the given number of columns. */
    public static Treatment of(Kind kind, int columns) {
        return new Treatment(kind, OptionalInt.of(columns));
    }

    /** Reads a kind in any letter case with an optional number of columns, such as {@code nca} or {@code pca:10}. */
    public static Treatment parse(String text) {
        String[] parts = text.split(":", 2);
        Kind kind = Arrays.stream(Kind.values())
                .filter(known -> known.name().equalsIgnoreCase(parts[0].strip()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no treatment '" + text
                        + "'; choose from filter, relief, pca, random and nca, with an optional :COLUMNS"));
        try {
            return parts.length == 1 ? of(kind) : of(kind, Integer.parseInt(parts[1].strip()));
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("the columns in '" + text + "' are not a whole number", e);
        }
    }

    /** Whether it keeps some columns as they are, rather than mixing them. */
    public boolean selects() {
        return kind == Kind.FILTER || kind == Kind.RELIEF;
    }

    @Override
    public Transform fit(Training training) {
        return switch (kind) {
            case FILTER -> select(Relevance.univariate(training));
            case RELIEF -> select(Relevance.relief(training));
            case PCA -> Projections.principal(training, columns);
            case RANDOM -> Projections.random(training, columns);
            case NCA -> Nca.fit(training, columns);
        };
    }

    /** The text that {@link #parse} reads back. */
    @Override
    public String toString() {
        return columns.isPresent() ? kind + ":" + columns.getAsInt() : kind.toString();
    }

    /** Where no column clearly helps, there is no ground for dropping any. */
    private Transform select(Relevance relevance) {
        int[] ranking = relevance.ranking();
        int[] kept = columns.isPresent()
                ? Arrays.stream(ranking).limit(columns.getAsInt()).toArray()
                : Arrays.stream(ranking).filter(relevance::isClear).toArray();
        return Transform.selection(
                Arrays.stream(kept.length > 0 ? kept : ranking).sorted().toArray());
    }
}
