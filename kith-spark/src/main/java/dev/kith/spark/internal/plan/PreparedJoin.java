package dev.kith.spark.internal.plan;

import dev.kith.spark.internal.block.JoinSide;
import dev.kith.spark.internal.search.JoinSpec;

/** A join of two sides, neither of them empty, that is ready to be planned. */
public record PreparedJoin(JoinSide queries, JoinSide stored, JoinSpec spec, JoinBudget budget) {}
