package dev.kith;

import dev.kith.internal.attribute.AttributeCondition;
import dev.kith.internal.attribute.AttributeValues;
import dev.kith.internal.attribute.ConditionParser;
import dev.kith.internal.attribute.ConditionPrinter;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An immutable condition on the attributes of a row, built in Java or parsed from text.
 *
 * {@snippet :
 * Filter typed = Filter.parse("year >= 2020 and doc in ('guide', 'faq')");
 * Filter built = Filter.ge("year", 2020).and(Filter.in("doc", "guide", "faq"));
 * }
 *
 * <p>Values compare by type: all numbers with each other, and otherwise text with text, booleans with booleans and
 * instants with instants. A comparison with another type, or with a missing attribute, is false, and so {@link #ne} and
 * {@link #not} pass such a row. A comparison holds for a list if it holds for any element.
 *
 * <p>Build a filter in Java wherever a value comes from a user. Never splice one into the text.
 */
public final class Filter {
    /** Any text that parses is within this: each of its levels may hold an {@code or} and an {@code and}. */
    private static final int MAX_DEPTH = 2 * ConditionParser.MAX_DEPTH + 4;

    final AttributeCondition condition;

    private Filter(AttributeCondition condition) {
        if (depth(condition) > MAX_DEPTH) {
            throw new IllegalArgumentException("a filter may nest at most " + MAX_DEPTH + " levels deep");
        }
        this.condition = condition;
    }

    /**
     * Reads a filter such as {@code price < 9.5 and (tags contains 'new' or stock is not null)}.
     *
     * @param text up to 1,048,576 characters, nested up to 100 deep; {@code docs/store.md} has the syntax
     * @throws IllegalArgumentException if it is no filter, with the place and what was expected there
     */
    public static Filter parse(String text) {
        return new Filter(ConditionParser.parse(text));
    }

    /** The attribute equals a text, number, boolean or instant. */
    public static Filter eq(String attribute, Object value) {
        return in(attribute, List.of(value));
    }

    /** The attribute is missing, or does not equal the value. */
    public static Filter ne(String attribute, Object value) {
        return not(eq(attribute, value));
    }

    /** The attribute is less than the bound. */
    public static Filter lt(String attribute, Object bound) {
        return range(attribute, bound, false, false);
    }

    /** The attribute is at most the bound. */
    public static Filter le(String attribute, Object bound) {
        return range(attribute, bound, false, true);
    }

    /** The attribute is greater than the bound. */
    public static Filter gt(String attribute, Object bound) {
        return range(attribute, bound, true, false);
    }

    /** The attribute is at least the bound. */
    public static Filter ge(String attribute, Object bound) {
        return range(attribute, bound, true, true);
    }

    /** The attribute equals one of the values. With none, no row passes. */
    public static Filter in(String attribute, Object... values) {
        return in(attribute, Arrays.asList(values));
    }

    /** The attribute equals one of the values. With none, no row passes. */
    public static Filter in(String attribute, Collection<?> values) {
        return new Filter(new AttributeCondition.In(
                attribute,
                values.stream().map(value -> operand(attribute, value)).toList()));
    }

    /** The attribute is a list with this element, or a text with this part. */
    public static Filter contains(String attribute, String text) {
        return new Filter(new AttributeCondition.Contains(attribute, text));
    }

    /** The row lacks the attribute. */
    public static Filter isNull(String attribute) {
        return not(isNotNull(attribute));
    }

    /** The row has the attribute. */
    public static Filter isNotNull(String attribute) {
        return new Filter(new AttributeCondition.Exists(attribute));
    }

    /** Exactly the rows that fail a filter. */
    public static Filter not(Filter filter) {
        return new Filter(new AttributeCondition.Not(filter.condition));
    }

    /** The rows that pass both. */
    public Filter and(Filter other) {
        return new Filter(AttributeCondition.and(condition, other.condition));
    }

    /** The rows that pass either. */
    public Filter or(Filter other) {
        return new Filter(AttributeCondition.or(condition, other.condition));
    }

    /** Whether a row with these attributes passes. */
    public boolean test(Map<String, ?> attributes) {
        return test(attributes::get);
    }

    /** Whether a row passes, given the value of each attribute that the filter asks for, or null for a missing one. */
    public boolean test(Function<String, ? extends @Nullable Object> attributes) {
        return condition.test(name -> {
            Object value = attributes.apply(name);
            value = value instanceof Spelled spelled ? spelled.value() : value;
            return value == null ? null : AttributeValues.of(name, value);
        });
    }

    /** The attributes that the filter names, in order. */
    public Set<String> attributes() {
        Set<String> names = new LinkedHashSet<>();
        collect(condition, names);
        return names;
    }

    /** The attributes that the filter fixes to one value, so that all rows that pass agree in them. */
    public Set<String> fixedAttributes() {
        Set<String> names = new LinkedHashSet<>();
        for (AttributeCondition part :
                AttributeCondition.and(condition, condition).parts()) {
            if (part instanceof AttributeCondition.In(String name, List<Object> values) && values.size() == 1) {
                names.add(name);
            }
        }
        return names;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Filter filter && condition.equals(filter.condition);
    }

    @Override
    public int hashCode() {
        return condition.hashCode();
    }

    /** The filter in the syntax of {@link #parse}, with every value quoted as it needs to be. */
    @Override
    public String toString() {
        return ConditionPrinter.print(condition);
    }

    private static Filter range(String attribute, Object bound, boolean isAbove, boolean isInclusive) {
        return new Filter(new AttributeCondition.Range(attribute, operand(attribute, bound), isAbove, isInclusive));
    }

    private static Object operand(String attribute, @Nullable Object value) {
        if (value == null || value instanceof Collection) {
            throw new IllegalArgumentException("the attribute '" + attribute + "' cannot be compared with " + value
                    + "; use " + (value == null ? "isNull" : "in or contains"));
        }
        return AttributeValues.widened(AttributeValues.of(attribute, value));
    }

    private static void collect(AttributeCondition condition, Set<String> names) {
        if (condition instanceof AttributeCondition.Leaf leaf) {
            names.add(leaf.name());
        }
        condition.parts().forEach(part -> collect(part, names));
    }

    private static int depth(AttributeCondition condition) {
        int deepest = 0;
        for (AttributeCondition part : condition.parts()) {
            deepest = Math.max(deepest, depth(part));
        }
        return deepest + 1;
    }
}
