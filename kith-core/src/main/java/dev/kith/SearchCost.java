package dev.kith;

/**
 * What a search does on average, by count and not by clock.
 *
 * @param rowsVisited rows that were looked at in any form, because no group that holds them could be ruled out
 * @param trueDistances rows whose true distance was computed from the stored row
 */
public record SearchCost(double rowsVisited, double trueDistances) {}
