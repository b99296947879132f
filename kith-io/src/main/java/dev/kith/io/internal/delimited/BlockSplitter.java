package dev.kith.io.internal.delimited;

import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.ParallelPass;
import dev.kith.io.internal.source.ReadSettings;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a file's rows into blocks. A quote can hide a line end, so only a pass from the start knows where records begin.
 * Threads therefore guess that each stretch of the file begins with its first line. A guess is kept if the stretch
 * before it ends just there, and the stretch is otherwise cut again.
 */
final class BlockSplitter {
    private static final int BLOCK_BYTES = 1 << 18;
    private static final int STRETCH_BYTES = 1 << 21;

    /** Blocks whose lines count from {@code firstLine}. */
    private record Stretch(
            long offset, long firstLine, List<TextBlock> blocks, long skipped, long nextOffset, long nextLine) {}

    /** The blocks, and the count of comments and lines of bare separators between their rows. */
    record Split(List<TextBlock> blocks, long skipped) {}

    private final FileContent content;
    private final TableHeader heading;
    private final RecordTokenizer records;
    private long skipped;

    private BlockSplitter(FileContent content, Dialect dialect, TableHeader heading) {
        this.content = content;
        this.heading = heading;
        records = new RecordTokenizer(content, dialect);
    }

    static Split split(FileContent content, Dialect dialect, TableHeader heading, ReadSettings options) {
        @Nullable Stretch[] guesses = new Stretch[(int) Math.ceilDiv(content.size() - heading.offset(), STRETCH_BYTES)];
        if (guesses.length > 1) {
            ParallelPass.run(options, guesses.length, () -> {
                BlockSplitter splitter = new BlockSplitter(content, dialect, heading);
                return stretch -> guesses[stretch] = splitter.guess(stretch);
            });
        }
        BlockSplitter splitter = new BlockSplitter(content, dialect, heading);
        List<TextBlock> blocks = new ArrayList<>();
        long offset = heading.offset();
        long line = heading.line();
        long skippedInAll = 0;
        for (int i = 0; i < guesses.length; i++) {
            Stretch guess = guesses[i];
            Stretch stretch = guess != null && guess.offset == offset ? guess : splitter.cut(offset, line, i);
            for (TextBlock block : stretch.blocks) {
                blocks.add(new TextBlock(
                        block.offset(), block.length(), block.line() - stretch.firstLine + line, block.rows()));
            }
            skippedInAll += stretch.skipped;
            offset = stretch.nextOffset;
            line += stretch.nextLine - stretch.firstLine;
        }
        return new Split(blocks, skippedInAll);
    }

    private @Nullable Stretch guess(int stretch) {
        records.load(start(stretch) - (stretch == 0 ? 0 : 1), BLOCK_BYTES, 0);
        try {
            return stretch == 0 || records.skipLine() ? cut(records.nextOffset(), 0, stretch) : null;
        } catch (FormatException _) {
            return null; // a true fault is met again, and then with its line
        }
    }

    /** Cuts the records from {@code first} on that begin before the next stretch. */
    private Stretch cut(long first, long firstLine, int stretch) {
        List<TextBlock> blocks = new ArrayList<>();
        long end = Math.min(content.size(), start(stretch + 1));
        long offset = first;
        long line = firstLine;
        skipped = 0;
        for (int window = BLOCK_BYTES; offset < end; ) {
            records.load(offset, window, line);
            int rows = countRows(end);
            int length = (int) (records.nextOffset() - offset);
            if (rows > 0) {
                blocks.add(new TextBlock(offset, length, line, rows));
            }
            window = length == 0 ? records.widen(window) : window;
            offset += length;
            line = records.nextLine();
        }
        return new Stretch(first, firstLine, blocks, skipped, offset, line);
    }

    private int countRows(long end) {
        int rows = 0;
        while (records.nextOffset() < end) {
            if (records.skipPlainRow()) {
                rows++;
            } else if (records.next()) {
                if (records.isRow(heading.width())) {
                    rows++;
                } else if (records.count() > 1 || records.filledCount() > 0) {
                    skipped++;
                }
            } else {
                break;
            }
        }
        return rows;
    }

    private long start(int stretch) {
        return heading.offset() + (long) stretch * STRETCH_BYTES;
    }
}
