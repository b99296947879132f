package dev.kith.internal.attribute;

import dev.kith.internal.attribute.AttributeCondition.All;
import dev.kith.internal.attribute.AttributeCondition.Any;
import dev.kith.internal.attribute.AttributeCondition.Contains;
import dev.kith.internal.attribute.AttributeCondition.Exists;
import dev.kith.internal.attribute.AttributeCondition.In;
import dev.kith.internal.attribute.AttributeCondition.Not;
import dev.kith.internal.attribute.AttributeCondition.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Reads the text of a filter, by recursive descent.
 *
 * <pre>
 * any  = all {"or" all}
 * all  = unit {"and" unit}
 * unit = "not" unit | "(" any ")" | name test
 * test = operator value | ["not"] "in" "(" values ")" | ["not"] "contains" value | "is" ["not"] "null"
 * </pre>
 */
public final class ConditionParser {
    /** The most characters in a filter's text. */
    public static final int MAX_LENGTH = 1 << 20;

    /** How deep parentheses and {@code not} may nest. */
    public static final int MAX_DEPTH = 100;

    private final ConditionLexer lexer;
    private int depth;

    private ConditionParser(String text) {
        lexer = new ConditionLexer(text);
    }

    public static AttributeCondition parse(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new IllegalArgumentException(
                    "a filter may have " + MAX_LENGTH + " characters, but this has " + text.length());
        }
        ConditionParser parser = new ConditionParser(text);
        AttributeCondition condition = parser.any();
        parser.lexer.expectEnd();
        return condition;
    }

    private AttributeCondition any() {
        return joined(separated("or", this::all), Any::new);
    }

    private AttributeCondition all() {
        return joined(separated("and", this::unit), All::new);
    }

    private AttributeCondition unit() {
        if (depth++ > MAX_DEPTH) {
            throw lexer.error("at most " + MAX_DEPTH + " levels of nesting");
        }
        AttributeCondition condition;
        if (lexer.accept("not")) {
            condition = new Not(unit());
        } else if (lexer.accept("(")) {
            condition = any();
            lexer.expect(")");
        } else {
            condition = test(lexer.name());
        }
        depth--;
        return condition;
    }

    private AttributeCondition test(String name) {
        if (lexer.accept("is")) {
            boolean exists = lexer.accept("not");
            lexer.expect("null");
            return exists ? new Exists(name) : new Not(new Exists(name));
        }
        if (lexer.accept("not")) {
            return new Not(membership(name, "in or contains"));
        }
        if (lexer.accept("!=") || lexer.accept("<>")) {
            return new Not(new In(name, lexer.value()));
        }
        if (lexer.accept("==") || lexer.accept("=")) {
            return new In(name, lexer.value());
        }
        for (String operator : List.of("<=", ">=", "<", ">")) {
            if (lexer.accept(operator)) {
                List<AttributeCondition> readings = new ArrayList<>();
                for (Object bound : lexer.value()) {
                    readings.add(new Range(name, bound, operator.startsWith(">"), operator.endsWith("=")));
                }
                return joined(readings, Any::new);
            }
        }
        return membership(name, "=, !=, <, <=, >, >=, in, contains or is null");
    }

    private AttributeCondition membership(String name, String expected) {
        if (lexer.accept("contains")) {
            return new Contains(name, lexer.text());
        }
        if (!lexer.accept("in")) {
            throw lexer.error(expected);
        }
        lexer.expect("(");
        List<Object> values = new ArrayList<>();
        if (!lexer.accept(")")) {
            separated(",", lexer::value).forEach(values::addAll);
            lexer.expect(")");
        }
        return new In(name, values);
    }

    private <T> List<T> separated(String separator, Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (lexer.accept(separator));
        return items;
    }

    private static AttributeCondition joined(
            List<AttributeCondition> parts, Function<List<AttributeCondition>, AttributeCondition> join) {
        return parts.size() == 1 ? parts.getFirst() : join.apply(parts);
    }
}
