package dev.kith;

/**
 * One row that a search found.
 *
 * @param id the row's id
 * @param distance its true distance from the query
 */
public record Neighbor(long id, double distance) {}
