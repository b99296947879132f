package dev.kith.quantize;

/**
 * What a scan of codes allows for before it rules a row out.
 *
 * @param errors the share of the codes' errors
 * @param alignment the largest cosine between the stages of a row and of the query that are still to come
 */
public record Caution(double errors, float alignment) {
    /** Loses no row. */
    public static final Caution FULL = new Caution(1, 1);
}
