package dev.kith.learn.diagnose;

import java.util.List;

/**
 * Something that the measurements show.
 *
 * @param kind what it is about, for programs
 * @param claim one plain sentence
 * @param evidence the figures behind the claim
 * @param columns the names of the columns that it is about
 * @param rows the numbers of a few rows that it is about, or for {@link Kind#OUTSIDERS} of queries
 */
public record Finding(Kind kind, String claim, String evidence, List<String> columns, List<Integer> rows) {
    /** What a finding is about. */
    public enum Kind {
        /** The {@link Verdict}, which is always the first finding. */
        VERDICT,
        /** Columns whose values are too small to count. */
        FAINT_COLUMNS,
        /** Columns with one value. */
        CONSTANT_COLUMNS,
        /** Rows of zeros. */
        ZERO_ROWS,
        /** Many rows that repeat. */
        DUPLICATES,
        /** Equal rows with different targets. */
        CONFLICTS,
        /** A few rows that are the neighbours of very many. */
        HUBS,
        /** Queries outside the data. */
        OUTSIDERS,
        /** A large table in which trees save little. */
        SLOW_TREES,
        /** Columns that restate the target, so that every score with them is too good. */
        TARGET_COPY,

        /** A target that the neighbours do not predict, whatever the treatment. */
        UNPREDICTABLE,
        /** A treatment that wins against doing nothing. */
        TREATMENT,
        /** A target that the neighbours predict, and no treatment that clearly does better. */
        NO_TREATMENT
    }

    static Finding of(Kind kind, String claim, String evidence) {
        return new Finding(kind, claim, evidence, List.of(), List.of());
    }

    Finding aboutColumns(List<String> names) {
        return new Finding(kind, claim, evidence, names, rows);
    }

    Finding aboutRows(List<Integer> numbers) {
        return new Finding(kind, claim, evidence, columns, numbers);
    }
}
