package dev.kith.io.internal.delimited;

import dev.kith.io.internal.cell.TypeInference;
import dev.kith.io.internal.source.MissingValues;
import java.util.List;
import java.util.stream.IntStream;

/** Infers column types from rows sampled across a file. A column with few values among them is read in full. */
final class ColumnSampler {
    private static final int CELLS = 200_000;
    private static final int MAX_ROWS = 1000;
    private static final int MIN_ROWS = 4;
    private static final int MAX_BLOCKS = 16;
    private static final int ENOUGH_VALUES = 16;

    private ColumnSampler() {}

    static TypeInference[] infer(RowReader rows, List<TextBlock> blocks, int width, MissingValues missing) {
        TypeInference[] inferences = new TypeInference[width];
        for (int column = 0; column < width; column++) {
            inferences[column] = new TypeInference(missing);
        }
        int blockStep = Math.max(1, Math.ceilDiv(blocks.size(), MAX_BLOCKS));
        int wanted = Math.clamp(CELLS / width, MIN_ROWS, MAX_ROWS);
        int rowsPerBlock = Math.ceilDiv(wanted * blockStep, Math.max(1, blocks.size()));
        int seen = 0;
        long size = 0;
        for (int i = 0; i < blocks.size(); i++) {
            size += blocks.get(i).rows();
            seen += i % blockStep == 0 ? sample(rows, blocks.get(i), rowsPerBlock, inferences) : 0;
        }
        if (seen < size) {
            inferSparseColumns(rows, blocks, inferences, Math.min(seen, ENOUGH_VALUES));
        }
        return inferences;
    }

    private static int sample(RowReader rows, TextBlock block, int wanted, TypeInference[] inferences) {
        int step = Math.ceilDiv(block.rows(), wanted);
        int seen = 0;
        rows.seek(block);
        for (int row = 0; row < block.rows(); row++) {
            if (row % step != 0) {
                rows.skip();
            } else if (rows.advance()) {
                for (int column = 0; column < inferences.length; column++) {
                    inferences[column].add(rows.records.text(column), rows.records.isQuoted(column));
                }
                seen++;
            }
        }
        return seen;
    }

    private static void inferSparseColumns(
            RowReader rows, List<TextBlock> blocks, TypeInference[] inferences, int enough) {
        for (TextBlock block : blocks) {
            int[] sparse = IntStream.range(0, inferences.length)
                    .filter(column -> inferences[column].filled() < Math.max(1, enough))
                    .toArray();
            if (sparse.length == 0) {
                return;
            }
            rows.seek(block);
            for (int row = 0; row < block.rows(); row++) {
                rows.next();
                for (int column : sparse) {
                    inferences[column].add(rows.records.text(column), rows.records.isQuoted(column));
                }
            }
        }
    }
}
