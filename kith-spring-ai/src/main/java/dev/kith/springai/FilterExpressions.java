package dev.kith.springai;

import dev.kith.Filter;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.vectorstore.filter.Filter.Expression;
import org.springframework.ai.vectorstore.filter.Filter.Group;
import org.springframework.ai.vectorstore.filter.Filter.Operand;
import org.springframework.ai.vectorstore.filter.Filter.Value;

/** Spring AI's filter expressions as Kith's filters. Values pass as objects, and never through the text of a filter. */
final class FilterExpressions {
    private FilterExpressions() {}

    static Filter convert(@Nullable Operand operand) {
        if (operand instanceof Group group) {
            return convert(group.content());
        }
        if (!(operand instanceof Expression test)) {
            throw new IllegalArgumentException("a filter needs an expression, not " + operand);
        }
        return switch (test.type()) {
            case AND -> convert(test.left()).and(convert(test.right()));
            case OR -> convert(test.left()).or(convert(test.right()));
            case NOT -> Filter.not(convert(test.left()));
            case EQ -> Filter.eq(key(test), operand(test));
            case NE -> Filter.ne(key(test), operand(test));
            case GT -> Filter.gt(key(test), operand(test));
            case GTE -> Filter.ge(key(test), operand(test));
            case LT -> Filter.lt(key(test), operand(test));
            case LTE -> Filter.le(key(test), operand(test));
            case IN -> in(test);
            case NIN -> Filter.not(in(test));
            case ISNULL -> Filter.isNull(key(test));
            case ISNOTNULL -> Filter.isNotNull(key(test));
        };
    }

    /** A value of metadata in one of the types of an attribute, where it has an equal there. */
    @SuppressWarnings("JavaUtilDate") // Spring AI's metadata may hold one.
    static Object value(Object given) {
        return switch (given) {
            case Date date -> Instant.ofEpochMilli(date.getTime());
            case OffsetDateTime time -> time.toInstant();
            case ZonedDateTime time -> time.toInstant();
            case UUID _, Character _ -> given.toString();
            case Enum<?> constant -> constant.name();
            case String[] texts -> List.of(texts);
            default -> given;
        };
    }

    private static Filter in(Expression test) {
        Object given = operand(test);
        Collection<?> values = given instanceof Collection<?> many ? many : List.of(given);
        return Filter.in(
                key(test), values.stream().map(FilterExpressions::value).toList());
    }

    /** The text parser may leave the quotes on a key. */
    private static String key(Expression test) {
        if (!(test.left() instanceof org.springframework.ai.vectorstore.filter.Filter.Key key)) {
            throw new IllegalArgumentException(test.type() + " needs a key on its left, not " + test.left());
        }
        return key.key().replaceAll("^(['\"])(.*)\\1$", "$2");
    }

    private static Object operand(Expression test) {
        if (!(test.right() instanceof Value given)) {
            throw new IllegalArgumentException(test.type() + " needs a value on its right, not " + test.right());
        }
        return value(given.value());
    }
}
