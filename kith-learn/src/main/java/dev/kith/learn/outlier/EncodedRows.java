package dev.kith.learn.outlier;

import dev.kith.Vectors;
import dev.kith.learn.Inputs;
import dev.kith.learn.internal.numeric.ScratchMemory;
import dev.kith.learn.internal.prepare.Pipeline;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Some rows of a table as points. They are made a block at a time, so that no second copy of the table stays in memory.
 *
 * @param rowOfPoint the row of the table behind each point
 */
record EncodedRows(Pipeline pipeline, Inputs inputs, int size, IntUnaryOperator rowOfPoint) {
    Vectors points(IntStream listed, ScratchMemory memory) {
        return pipeline.apply(inputs, listed.map(rowOfPoint).toArray(), memory);
    }
}
