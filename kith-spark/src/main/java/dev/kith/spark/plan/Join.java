package dev.kith.spark.plan;

import dev.kith.spark.block.Side;
import dev.kith.spark.search.Ask;

/** A join of two sides, neither of them empty, that is ready to be planned. */
public record Join(Side queries, Side stored, Ask ask, Budget budget) {}
