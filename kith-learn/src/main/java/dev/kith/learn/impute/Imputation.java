package dev.kith.learn.impute;

import dev.kith.learn.Choice;
import dev.kith.learn.Inputs;
import java.util.List;

/**
 * What an {@link Imputer} made of a table.
 *
 * @param filled the table with its missing values filled, and all others as they were
 * @param choice the k, scaling and weighting that were used
 * @param columns the columns that had missing values, the numbers first
 */
public record Imputation(Inputs filled, Choice choice, List<FilledColumn> columns) {
    /**
     * One column that had missing values. Its errors are measured on known cells that were hidden, and are NaN if k was
     * given or the column has too few values. For numbers they are root mean squared errors, and for categories the
     * share of mistakes.
     *
     * @param name the column's
     * @param missing the cells that it lacked
     * @param isFilled false only if it has no value at all
     * @param error that of the neighbours
     * @param baseline that of always filling in the column's mean, or its commonest category
     */
    public record FilledColumn(String name, int missing, boolean isFilled, double error, double baseline) {}
}
