package dev.kith.internal.attribute;

import static java.util.stream.Collectors.joining;

import dev.kith.internal.attribute.AttributeCondition.All;
import dev.kith.internal.attribute.AttributeCondition.Any;
import dev.kith.internal.attribute.AttributeCondition.Contains;
import dev.kith.internal.attribute.AttributeCondition.Exists;
import dev.kith.internal.attribute.AttributeCondition.In;
import dev.kith.internal.attribute.AttributeCondition.Not;
import dev.kith.internal.attribute.AttributeCondition.Range;
import java.time.Instant;

/** Writes a condition as {@link ConditionParser} reads it. Names and texts are quoted, so they stay data. */
public final class ConditionPrinter {
    private ConditionPrinter() {}

    public static String print(AttributeCondition condition) {
        return switch (condition) {
            case In in
            when in.values().size() == 1 ->
                name(in.name()) + " = " + value(in.values().getFirst());
            case In in ->
                name(in.name())
                        + in.values().stream().map(ConditionPrinter::value).collect(joining(", ", " in (", ")"));
            case Range range ->
                name(range.name())
                        + (range.isAbove() ? " >" : " <")
                        + (range.isInclusive() ? "= " : " ")
                        + value(range.bound());
            case Contains contains -> name(contains.name()) + " contains " + value(contains.text());
            case Exists exists -> name(exists.name()) + " is not null";
            case Not(Exists exists) -> name(exists.name()) + " is null";
            case Not not -> "not " + nested(not.part());
            case All all -> all.parts().stream().map(ConditionPrinter::nested).collect(joining(" and "));
            case Any any -> any.parts().stream().map(ConditionPrinter::nested).collect(joining(" or "));
        };
    }

    private static String nested(AttributeCondition part) {
        return part instanceof All || part instanceof Any ? "(" + print(part) + ")" : print(part);
    }

    private static String name(String name) {
        return ConditionLexer.NAME.matcher(name).matches() && !name.equalsIgnoreCase("not") ? name : quoted(name, "\"");
    }

    private static String value(Object value) {
        return switch (value) {
            case String text -> quoted(text, "'");
            case Instant time -> "instant '" + time + "'";
            default -> value.toString();
        };
    }

    private static String quoted(String text, String quote) {
        return quote + text.replace(quote, quote + quote) + quote;
    }
}
