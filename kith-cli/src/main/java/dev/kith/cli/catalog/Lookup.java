package dev.kith.cli.catalog;

import dev.kith.Index;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/** Finds the rows of an index file by the ids that a user types. */
public final class Lookup {
    private Lookup() {}

    /** The index's id for each of these that it holds. */
    public static Map<String, Long> find(List<String> wanted, SavedCatalog catalog, Index index) {
        Map<String, Long> found = new HashMap<>();
        if (!catalog.hasTextIds()) {
            for (String text : wanted) {
                number(text).stream().filter(index::contains).forEach(id -> found.put(text, id));
            }
            return found;
        }
        Set<String> sought = new HashSet<>(wanted);
        RowCells texts = catalog.ids();
        for (long id : index.ids()) {
            String text = texts.text(id);
            if (sought.contains(text)) {
                found.put(text, id);
            }
        }
        return found;
    }

    /** The first number above every id that is or was in use. */
    public static long nextNumber(SavedCatalog catalog, Index index) {
        long next = index.nextId();
        if (catalog.hasTextIds()) {
            RowCells texts = catalog.ids();
            for (long id : index.ids()) {
                next = Math.max(next, number(texts.text(id)).orElse(-1) + 1);
            }
        }
        return next;
    }

    /** The number that prints as this text, if there is one: {@code 007} is not 7. */
    public static OptionalLong number(String text) {
        if (text.isEmpty() || !(Character.isDigit(text.charAt(0)) || text.charAt(0) == '-')) {
            return OptionalLong.empty();
        }
        try {
            long number = Long.parseLong(text);
            return Long.toString(number).equals(text) ? OptionalLong.of(number) : OptionalLong.empty();
        } catch (NumberFormatException _) {
            return OptionalLong.empty();
        }
    }
}
