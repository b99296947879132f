package dev.kith.learn;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The class of each row.
 *
 * @param <L> the type of a label, which needs {@code equals} and {@code hashCode}
 */
public final class Labels<L> implements Targets {
    private final List<L> classes;
    private final int[] codes;

    private Labels(List<L> classes, int[] codes) {
        this.classes = classes;
        this.codes = codes;
    }

    /** One label for each row, or null where it is missing. Classes are sorted if they can be compared. */
    public static <L> Labels<L> of(List<? extends @Nullable L> labels) {
        List<L> classes = new ArrayList<>();
        for (L label : new LinkedHashSet<>(labels)) {
            if (label != null) {
                classes.add(label);
            }
        }
        if (classes.stream()
                .allMatch(label -> label instanceof Comparable
                        && label.getClass().equals(classes.getFirst().getClass()))) {
            classes.sort(null);
        }
        Map<L, Integer> codeOf = new HashMap<>();
        classes.forEach(label -> codeOf.put(label, codeOf.size()));
        int[] codes = labels.stream()
                .mapToInt(label -> codeOf.getOrDefault(label, -1))
                .toArray();
        return new Labels<>(List.copyOf(classes), codes);
    }

    /** Each row's place in a list of distinct classes, or -1 where its label is missing. */
    public static <L> Labels<L> of(List<L> classes, int[] codes) {
        if (new HashSet<>(classes).size() != classes.size()) {
            throw new IllegalArgumentException("a class is listed twice");
        }
        for (int row = 0; row < codes.length; row++) {
            if (codes[row] < -1 || codes[row] >= classes.size()) {
                throw new IllegalArgumentException(
                        "row " + row + " has class " + codes[row] + ", but there are " + classes.size() + " classes");
            }
        }
        return new Labels<>(List.copyOf(classes), codes.clone());
    }

    /** The distinct labels. */
    public List<L> classes() {
        return classes;
    }

    /** The place of a row's label in {@link #classes}, or -1 if it is missing. */
    public int code(int row) {
        return codes[row];
    }

    /** A copy of every row's {@link #code}. */
    public int[] codes() {
        return codes.clone();
    }

    @Override
    public int size() {
        return codes.length;
    }

    @Override
    public boolean isMissing(int row) {
        return codes[Objects.checkIndex(row, size())] < 0;
    }

    @Override
    public Labels<L> select(int... rows) {
        return new Labels<>(classes, Arrays.stream(rows).map(this::code).toArray());
    }
}
