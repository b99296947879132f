package dev.kith.learn.internal.prepare;

import dev.kith.learn.Labels;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns one column of text into numbers: a column of 0 or 1 for each category, or one column of codes. A value that is
 * missing, new or too rare is equally far from every known category.
 */
public final class CategoryEncoder {
    /** The most columns that one column of text becomes. */
    static final int MAX_CATEGORIES = 64;

    private static final int UNKNOWN = -1;
    private static final int MISSING = -2;

    private final String name;
    private final List<String> categories;
    private final boolean oneHot;
    private final Map<String, Integer> slots = new HashMap<>();

    /** The slots by {@link Spellings#key}, made when the first value is spelled in a new way. */
    private volatile @Nullable Map<String, Integer> slotsByKey;

    /** Takes every category that training saw, the commonest first. */
    public CategoryEncoder(String name, List<String> categories, boolean oneHot) {
        this.name = name;
        this.categories = categories;
        this.oneHot = oneHot;
        categories.forEach(category -> slots.put(category, slots.size()));
    }

    /** Takes the categories of the listed rows. Equally common ones are ordered by name. */
    static CategoryEncoder fit(String name, Labels<String> values, int[] rows, boolean oneHot) {
        int[] counts = new int[values.classes().size() + 1];
        for (int row : rows) {
            counts[values.code(row) + 1]++;
        }
        List<String> categories = IntStream.range(0, values.classes().size())
                .filter(code -> counts[code + 1] > 0)
                .boxed()
                .sorted(Comparator.<Integer>comparingInt(code -> -counts[code + 1])
                        .thenComparing(values.classes()::get))
                .map(values.classes()::get)
                .toList();
        return new CategoryEncoder(name, categories, oneHot);
    }

    public String name() {
        return name;
    }

    public List<String> categories() {
        return categories;
    }

    public boolean isOneHot() {
        return oneHot;
    }

    /** The categories that the encoded columns tell apart. */
    public List<String> distinguished() {
        return oneHot ? categories.subList(0, Math.min(MAX_CATEGORIES, categories.size())) : categories;
    }

    int width() {
        return oneHot ? Math.clamp(categories.size(), 1, MAX_CATEGORIES) : 1;
    }

    List<String> names() {
        return oneHot && !categories.isEmpty()
                ? distinguished().stream()
                        .map(category -> name + "=" + category)
                        .toList()
                : List.of(name);
    }

    int slot(@Nullable String value) {
        if (value == null) {
            return MISSING;
        }
        Integer exact = slots.get(value);
        return exact != null ? exact : slotsByKey().getOrDefault(Spellings.key(value), UNKNOWN);
    }

    /** The slot of each code of a column, shifted by one so that the code -1 of a missing value has a place. */
    int[] slots(Labels<String> values) {
        int[] byCode = new int[values.classes().size() + 1];
        Arrays.setAll(byCode, i -> i == 0 ? MISSING : slot(values.classes().get(i - 1)));
        return byCode;
    }

    /** The number of rows with a category that training never saw. */
    public int countUnseen(Labels<String> values) {
        int[] byCode = slots(values);
        return (int) IntStream.range(0, values.size())
                .filter(row -> byCode[values.code(row) + 1] == UNKNOWN)
                .count();
    }

    /** Writes the columns of a slot, with NaN for a missing value if that is kept, and returns where they end. */
    int write(int slot, boolean keepsMissing, double[] point, int start) {
        double fill = slot == MISSING && keepsMissing ? Double.NaN : oneHot ? 0 : Math.max(UNKNOWN, slot);
        Arrays.fill(point, start, start + width(), fill);
        if (oneHot && slot >= 0 && slot < MAX_CATEGORIES) {
            point[start + slot] = 1;
        }
        return start + width();
    }

    private Map<String, Integer> slotsByKey() {
        Map<String, Integer> known = slotsByKey;
        if (known == null) {
            known = new HashMap<>();
            for (int slot = 0; slot < categories.size(); slot++) {
                known.putIfAbsent(Spellings.key(categories.get(slot)), slot);
            }
            slotsByKey = known;
        }
        return known;
    }
}
