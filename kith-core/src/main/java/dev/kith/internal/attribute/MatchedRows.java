package dev.kith.internal.attribute;

import dev.kith.internal.store.RowSet;
import java.util.Arrays;

/** The two forms of the rows that meet a condition. */
public sealed interface MatchedRows extends RowSet {
    /** Few rows, in ascending order. */
    record Sparse(int[] rows) implements MatchedRows {
        /** Sorts rows in place, and drops repeats. */
        public static Sparse of(int[] rows) {
            Arrays.sort(rows);
            int count = 0;
            for (int row : rows) {
                if (count == 0 || rows[count - 1] != row) {
                    rows[count++] = row;
                }
            }
            return new Sparse(Arrays.copyOf(rows, count));
        }

        /** The same rows as bits, which are quicker to test. */
        public Dense dense(int size) {
            long[] words = new long[Math.ceilDiv(size, Long.SIZE)];
            for (int row : rows) {
                words[row >>> 6] |= 1L << row;
            }
            return new Dense(words, rows.length);
        }

        @Override
        public int count() {
            return rows.length;
        }

        @Override
        public boolean test(int row) {
            return Arrays.binarySearch(rows, row) >= 0;
        }
    }

    /** A bit for each row of the segment. */
    record Dense(long[] words, int count) implements MatchedRows {
        static Dense of(long[] words) {
            int count = 0;
            for (long word : words) {
                count += Long.bitCount(word);
            }
            return new Dense(words, count);
        }

        @Override
        public int[] rows() {
            int[] rows = new int[count];
            for (int word = 0, next = 0; word < words.length; word++) {
                for (long left = words[word]; left != 0; left &= left - 1) {
                    rows[next++] = word * Long.SIZE + Long.numberOfTrailingZeros(left);
                }
            }
            return rows;
        }

        @Override
        public boolean test(int row) {
            return (words[row >>> 6] & (1L << row)) != 0;
        }
    }
}
