package dev.kith.io.internal.source;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;

/** The text of a column, with many cells to a string, so that millions of ids are not millions of objects. */
public final class TextPages implements IntFunction<String> {
    private static final int PAGE_CELLS = 1 << 12;

    /** A page ends with the cell that passes this, so the start of each fits a {@code char}. */
    private static final int PAGE_CHARACTERS = Character.MAX_VALUE;

    record Page(int firstRow, String text, char[] starts, BitSet strings) {}

    private final Page[] pages;
    private final int[] firstRows;

    /** Joins the parts of a column, in order. */
    public TextPages(List<Part> parts) {
        List<Page> all = new ArrayList<>();
        for (Part part : parts) {
            all.addAll(part.pages);
        }
        pages = all.toArray(new Page[0]);
        firstRows = new int[pages.length];
        for (int page = 0; page < pages.length; page++) {
            firstRows[page] = pages[page].firstRow;
        }
    }

    @Override
    public String apply(int row) {
        Page page = page(row);
        int cell = row - page.firstRow;
        return page.text.substring(
                page.starts[cell], cell + 1 < page.starts.length ? page.starts[cell + 1] : page.text.length());
    }

    /** As {@link TableSource#isString}. */
    public boolean isString(int row) {
        Page page = page(row);
        return page.strings.get(row - page.firstRow);
    }

    private Page page(int row) {
        int found = Arrays.binarySearch(firstRows, row);
        return pages[found < 0 ? -found - 2 : found];
    }

    /** Collects the cells from one row up to another. */
    public static final class Part {
        private final List<Page> pages = new ArrayList<>();
        private final int endRow;
        private StringBuilder text = new StringBuilder();
        private char[] starts = new char[0];
        private BitSet strings = new BitSet();
        private int row;
        private int cells;

        public Part(int firstRow, int endRow) {
            this.row = firstRow;
            this.endRow = endRow;
        }

        public void add(String cell, boolean string) {
            if (cells == 0) {
                starts = new char[Math.min(PAGE_CELLS, endRow - row)];
            }
            strings.set(cells, string);
            starts[cells++] = (char) text.length();
            text.append(cell);
            row++;
            if (cells == starts.length || text.length() > PAGE_CHARACTERS) {
                pages.add(new Page(row - cells, text.toString(), Arrays.copyOf(starts, cells), strings));
                strings = new BitSet();
                text = new StringBuilder();
                cells = 0;
            }
        }
    }
}
