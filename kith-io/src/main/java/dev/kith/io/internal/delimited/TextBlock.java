package dev.kith.io.internal.delimited;

import java.util.ArrayList;
import java.util.List;

/** A range of whole records, with at least one row, that can be parsed on its own. */
record TextBlock(long offset, int length, long line, int rows) {
    /** The blocks without some rows at the end of the last one. */
    static List<TextBlock> withoutLastRows(List<TextBlock> blocks, int rows) {
        List<TextBlock> rest = new ArrayList<>(blocks);
        TextBlock last = rest.removeLast();
        if (last.rows > rows) {
            rest.add(new TextBlock(last.offset, last.length, last.line, last.rows - rows));
        }
        return rest;
    }
}
