package dev.kith.learn.internal.prepare;

import dev.kith.learn.Labels;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns one column of text into numbers: a column of 0 or 1 for each category, or, for the Hamming distance, one
 * column of codes. A value that is missing, new or too rare is equally far from every known category.
 */
public final class CategoryEncoder {
    /** The most columns that one column of text becomes. */
    static final int MAX_CATEGORIES = 64;

    private static final int UNKNOWN = -1;

    private final String name;
    private final List<String> categories;
    private final boolean oneHot;
    private final Map<String, Integer> slots = new HashMap<>();

    public CategoryEncoder(String name, List<String> categories, boolean oneHot) {
        this.name = name;
        this.categories = categories;
        this.oneHot = oneHot;
        categories.forEach(category -> slots.put(category, slots.size()));
    }

    /** Takes the categories of the listed rows, the commonest first, and among equals the first seen. */
    static CategoryEncoder fit(String name, Labels<String> values, int[] rows, boolean oneHot) {
        int[] counts = new int[values.classes().size()];
        int[] seen = new int[counts.length];
        int distinct = 0;
        for (int row : rows) {
            int code = values.code(row);
            if (code >= 0 && counts[code]++ == 0) {
                seen[distinct++] = code;
            }
        }
        List<String> categories = Arrays.stream(seen, 0, distinct)
                .boxed()
                .sorted(Comparator.comparingInt(code -> -counts[code]))
                .limit(oneHot ? MAX_CATEGORIES : distinct)
                .map(values.classes()::get)
                .toList();
        return new CategoryEncoder(name, categories, oneHot);
    }

    String name() {
        return name;
    }

    public List<String> categories() {
        return categories;
    }

    public boolean isOneHot() {
        return oneHot;
    }

    int width() {
        return oneHot ? Math.max(1, categories.size()) : 1;
    }

    List<String> names() {
        return oneHot && !categories.isEmpty()
                ? categories.stream().map(category -> name + "=" + category).toList()
                : List.of(name);
    }

    int slot(@Nullable String value) {
        return slots.getOrDefault(value, UNKNOWN);
    }

    /** The slot of each code of a column, shifted by one so that the code -1 of a missing value has a place. */
    int[] slots(Labels<String> values) {
        int[] byCode = new int[values.classes().size() + 1];
        Arrays.setAll(byCode, i -> i == 0 ? UNKNOWN : slot(values.classes().get(i - 1)));
        return byCode;
    }

    /** Writes the columns of a slot, and returns where they end. */
    int write(int slot, double[] point, int start) {
        Arrays.fill(point, start, start + width(), oneHot ? 0 : slot);
        if (oneHot && slot != UNKNOWN) {
            point[start + slot] = 1;
        }
        return start + width();
    }
}
