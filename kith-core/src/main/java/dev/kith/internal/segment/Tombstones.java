package dev.kith.internal.segment;

import dev.kith.internal.store.Sections;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntPredicate;

/**
 * The removed rows of a segment. As a predicate it passes the rows that remain. It is an immutable bit set in pages,
 * so a removal copies only the page that it touches.
 */
final class Tombstones implements IntPredicate {
    static final Tombstones NONE = new Tombstones(new long[0][], 0);

    private static final int PAGE_SHIFT = 14;
    private static final int WORDS_PER_PAGE = (1 << PAGE_SHIFT) / Long.SIZE;
    private static final long[] CLEAN_PAGE = new long[WORDS_PER_PAGE];

    private final long[][] pages;
    private final int count;

    private Tombstones(long[][] pages, int count) {
        this.pages = pages;
        this.count = count;
    }

    static Tombstones open(Sections sections, int size) {
        return sections.has("removed") ? NONE.with(sections.ints("removed"), size) : NONE;
    }

    void save(Sections sections) {
        if (count > 0) {
            sections.put("removed", since(NONE));
        }
    }

    /** The rows that are removed here but not in an earlier state, in ascending order. */
    int[] since(Tombstones earlier) {
        int[] rows = new int[count - earlier.count];
        for (int page = 0, found = 0; found < rows.length; page++) {
            long[] before = earlier.count == 0 ? CLEAN_PAGE : earlier.pages[page];
            for (int word = 0; word < WORDS_PER_PAGE; word++) {
                for (long bits = pages[page][word] & ~before[word]; bits != 0; bits &= bits - 1) {
                    rows[found++] = (page << PAGE_SHIFT) + word * Long.SIZE + Long.numberOfTrailingZeros(bits);
                }
            }
        }
        return rows;
    }

    int count() {
        return count;
    }

    @Override
    public boolean test(int row) {
        return count == 0 || (pages[row >>> PAGE_SHIFT][word(row)] & (1L << row)) == 0;
    }

    /** These and some more of a segment's {@code size} rows. A row counts once, however often it is listed. */
    Tombstones with(int[] rows, int size) {
        long[][] before = pages;
        if (count == 0) {
            before = new long[(size >>> PAGE_SHIFT) + 1][];
            Arrays.fill(before, CLEAN_PAGE);
        }
        long[][] after = before.clone();
        boolean[] copied = new boolean[after.length];
        int total = count;
        for (int row : rows) {
            int page = Objects.checkIndex(row, size) >>> PAGE_SHIFT;
            if (!copied[page]) {
                after[page] = before[page].clone();
                copied[page] = true;
            }
            total += (after[page][word(row)] & (1L << row)) == 0 ? 1 : 0;
            after[page][word(row)] |= 1L << row;
        }
        return new Tombstones(after, total);
    }

    private static int word(int row) {
        return (row >>> 6) & (WORDS_PER_PAGE - 1);
    }
}
