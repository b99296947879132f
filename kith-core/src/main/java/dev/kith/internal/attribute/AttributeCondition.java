package dev.kith.internal.attribute;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a filter states, as a tree. A condition is true or false for every row, even one that lacks the attribute. */
public sealed interface AttributeCondition {
    /** Tests a row, given its attributes by name. */
    boolean test(Function<String, @Nullable Object> row);

    /** The conditions that this one combines. */
    default List<AttributeCondition> parts() {
        return List.of();
    }

    /** Both, without nesting one conjunction in another. */
    static AttributeCondition and(AttributeCondition first, AttributeCondition second) {
        return new All(joined(first, second, All.class));
    }

    /** Either, without nesting one disjunction in another. */
    static AttributeCondition or(AttributeCondition first, AttributeCondition second) {
        return new Any(joined(first, second, Any.class));
    }

    private static List<AttributeCondition> joined(AttributeCondition first, AttributeCondition second, Class<?> type) {
        List<AttributeCondition> parts = new ArrayList<>();
        for (AttributeCondition side : List.of(first, second)) {
            parts.addAll(type.isInstance(side) ? side.parts() : List.of(side));
        }
        return parts;
    }

    /** A condition on one attribute. */
    sealed interface Leaf extends AttributeCondition {
        String name();

        /** Tests one value, or one element of a list. */
        boolean accepts(Object term);

        @Override
        default boolean test(Function<String, @Nullable Object> row) {
            for (Object term : AttributeValues.terms(row.apply(name()))) {
                if (accepts(term)) {
                    return true;
                }
            }
            return false;
        }
    }

    /** The attribute equals one of some values, which are kept sorted. */
    record In(String name, List<Object> values) implements Leaf {
        public In {
            values = values.stream().sorted(AttributeValues::compare).toList();
        }

        @Override
        public boolean accepts(Object term) {
            return Collections.binarySearch(values, term, AttributeValues::compare) >= 0;
        }
    }

    /** The attribute is of the bound's kind, and above or below it. */
    record Range(String name, Object bound, boolean isAbove, boolean isInclusive) implements Leaf {
        @Override
        public boolean accepts(Object term) {
            int order = AttributeValues.compare(term, bound);
            return AttributeValues.kind(term) == AttributeValues.kind(bound)
                    && (order == 0 ? isInclusive : (order > 0) == isAbove);
        }
    }

    /** The attribute is a list with this element, or a text with this part. */
    record Contains(String name, String text) implements Leaf {
        @Override
        public boolean accepts(Object term) {
            return text.equals(term);
        }

        @Override
        public boolean test(Function<String, @Nullable Object> row) {
            Object value = row.apply(name);
            return value instanceof String whole
                    ? whole.contains(text)
                    : value instanceof List<?> list && list.contains(text);
        }
    }

    /** The row has the attribute. */
    record Exists(String name) implements Leaf {
        @Override
        public boolean accepts(Object term) {
            return true;
        }
    }

    /** The opposite of a condition. */
    record Not(AttributeCondition part) implements AttributeCondition {
        @Override
        public boolean test(Function<String, @Nullable Object> row) {
            return !part.test(row);
        }

        @Override
        public List<AttributeCondition> parts() {
            return List.of(part);
        }
    }

    /** All of some conditions. */
    record All(List<AttributeCondition> parts) implements AttributeCondition {
        @Override
        public boolean test(Function<String, @Nullable Object> row) {
            for (AttributeCondition part : parts) {
                if (!part.test(row)) {
                    return false;
                }
            }
            return true;
        }
    }

    /** Any of some conditions. */
    record Any(List<AttributeCondition> parts) implements AttributeCondition {
        @Override
        public boolean test(Function<String, @Nullable Object> row) {
            for (AttributeCondition part : parts) {
                if (part.test(row)) {
                    return true;
                }
            }
            return false;
        }
    }
}
