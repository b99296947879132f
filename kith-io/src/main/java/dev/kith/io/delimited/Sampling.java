package dev.kith.io.delimited;

import dev.kith.io.cell.Survey;
import java.util.List;
import java.util.stream.IntStream;

/** Surveys rows from all over a file. A column with few values among them is surveyed in full. */
final class Sampling {
    private static final int CELLS = 200_000;
    private static final int MOST_ROWS = 1000;
    private static final int FEWEST_ROWS = 4;
    private static final int MOST_BLOCKS = 16;
    private static final int ENOUGH_VALUES = 16;

    private Sampling() {}

    static Survey[] survey(Rows rows, List<Block> blocks, int width) {
        Survey[] surveys = new Survey[width];
        for (int column = 0; column < width; column++) {
            surveys[column] = new Survey();
        }
        int blockStep = Math.max(1, Math.ceilDiv(blocks.size(), MOST_BLOCKS));
        int wanted = Math.clamp(CELLS / width, FEWEST_ROWS, MOST_ROWS);
        int rowsPerBlock = Math.ceilDiv(wanted * blockStep, Math.max(1, blocks.size()));
        int seen = 0;
        long size = 0;
        for (int i = 0; i < blocks.size(); i++) {
            size += blocks.get(i).rows();
            seen += i % blockStep == 0 ? sample(rows, blocks.get(i), rowsPerBlock, surveys) : 0;
        }
        if (seen < size) {
            surveySparseColumns(rows, blocks, surveys, Math.min(seen, ENOUGH_VALUES));
        }
        return surveys;
    }

    private static int sample(Rows rows, Block block, int wanted, Survey[] surveys) {
        int step = Math.ceilDiv(block.rows(), wanted);
        int seen = 0;
        rows.seek(block);
        for (int row = 0; row < block.rows(); row++) {
            if (row % step != 0) {
                rows.skip();
            } else if (rows.advance()) {
                for (int column = 0; column < surveys.length; column++) {
                    surveys[column].add(rows.records.text(column));
                }
                seen++;
            }
        }
        return seen;
    }

    private static void surveySparseColumns(Rows rows, List<Block> blocks, Survey[] surveys, int enough) {
        for (Block block : blocks) {
            int[] sparse = IntStream.range(0, surveys.length)
                    .filter(column -> surveys[column].filled() < Math.max(1, enough))
                    .toArray();
            if (sparse.length == 0) {
                return;
            }
            rows.seek(block);
            for (int row = 0; row < block.rows(); row++) {
                rows.next();
                for (int column : sparse) {
                    surveys[column].add(rows.records.text(column));
                }
            }
        }
    }
}
