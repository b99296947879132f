package dev.kith.learn.diagnose;

import dev.kith.Metric;
import dev.kith.Vectors;
import dev.kith.learn.Dataset;
import dev.kith.learn.internal.numeric.Quantiles;
import java.util.List;
import java.util.Optional;

/**
 * Whether nearest neighbours mean anything in a table, and the measurements that tell.
 *
 * @param rows the rows of the table
 * @param sampled the distinct rows among which contrast, dimension, spectrum, hubness and trees are measured
 * @param k the neighbours of a row
 * @param metric the metric; under cosine, distances are reported as those between rows of length 1
 * @param contrasts how much distances differ
 * @param dimension how many dimensions the rows fill
 * @param spectrum how the variance is spread
 * @param hubness how unevenly the rows serve as neighbours
 * @param columns each column's share of the distance, and how far neighbours reach in it
 * @param copies the rows that repeat
 * @param queries how many queries were given
 * @param outsiders the queries that lie outside the data, the most remote first
 * @param trees how much of the data a tree must visit
 * @param target what the neighbours tell about the target, if there is one
 */
public record Diagnosis(
        int rows,
        int sampled,
        int k,
        Metric metric,
        Contrasts contrasts,
        IntrinsicDimension dimension,
        Spectrum spectrum,
        Hubness hubness,
        List<ColumnProfile> columns,
        Copies copies,
        int queries,
        List<Outsider> outsiders,
        TreeVisits trees,
        Optional<Predictability> target) {
    /** Diagnoses rows under the Euclidean metric. */
    public static Diagnosis of(Vectors rows) {
        return builder().examine(rows);
    }

    /** Diagnoses rows with a target, and tries the treatments on them. */
    public static Diagnosis of(Dataset data) {
        return builder().examine(data);
    }

    /** Starts a diagnosis with other settings. */
    public static DiagnosisBuilder builder() {
        return new DiagnosisBuilder();
    }

    /** The measurements in one word. */
    public Verdict verdict() {
        return Verdict.of(this);
    }

    /** The verdict with its evidence, and then whatever else is worth acting on. */
    public List<Finding> findings() {
        return FindingRules.of(this);
    }

    /** The median over the columns that vary of their {@link ColumnProfile#reach}. */
    public double reach() {
        return Quantiles.median(columns.stream()
                .filter(column -> !column.isConstant())
                .mapToDouble(ColumnProfile::reach)
                .toArray());
    }
}
