package dev.kith.io.cell;

import dev.kith.io.Column;
import dev.kith.io.source.BadCell;
import dev.kith.io.source.Field;
import dev.kith.io.source.Messages;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;

/**
 * Turns one column's cells into numbers. Where the decimal mark or the order of day and month is open, a cell that
 * could be read in two ways is refused.
 */
public record Spelling(Field field, char mark, boolean pointByDefault, String unit, Optional<Boolean> dayFirst) {
    /** The mark under which a plain number needs no further thought. */
    public char plainMark() {
        return mark == PlainNumbers.NO_MARK && pointByDefault ? '.' : mark;
    }

    /** Writes as many numbers as the column is wide. */
    public void parse(String cell, double[] into, int at) {
        if (Missing.isNumber(cell)) {
            Arrays.fill(into, at, at + field.width(), Double.NaN);
        } else if (field.kind() == Column.Kind.VECTOR) {
            byte[] bytes = cell.strip().getBytes(StandardCharsets.UTF_8);
            VectorCells.parse(bytes, 0, bytes.length, into, at, field.width());
        } else {
            into[at] = field.kind() == Column.Kind.DATE ? date(cell) : number(cell);
        }
    }

    private double number(String cell) {
        double point = FormattedNumbers.parse(cell, '.');
        double comma = mark == '.' && !Double.isNaN(point) ? point : FormattedNumbers.parse(cell, ',');
        if (Double.isNaN(point) && Double.isNaN(comma)) {
            throw BadCell.notA("number", cell);
        }
        String own = FormattedNumbers.unit(cell);
        if (unit.isEmpty() && Units.isMeasure(own)) {
            throw BadCell.notA("number", cell);
        }
        if (!own.isEmpty() && !unit.isEmpty() && !own.equals(unit)) {
            throw new BadCell(Messages.quote(cell) + " has another unit than the column's " + unit
                    + "; convert it, or --ignore the column");
        }
        if (mark != PlainNumbers.NO_MARK) {
            double number = mark == '.' ? point : comma;
            if (Double.isNaN(number)) {
                throw new BadCell(Messages.quote(cell) + " is not a number where the decimal mark is \"" + mark
                        + "\"; correct it, or set the mark with --decimal");
            }
            return number;
        }
        if (differ(point, comma) && !(pointByDefault && cell.indexOf(',') < 0)) {
            throw new BadCell(Messages.quote(cell) + " could mean " + plain(point) + " or " + plain(comma)
                    + "; settle it with --decimal . or --decimal ,");
        }
        return Double.isNaN(point) ? comma : point;
    }

    private double date(String cell) {
        double first = Dates.parse(cell, dayFirst.orElse(true));
        double second = dayFirst.isPresent() ? first : Dates.parse(cell, false);
        if (differ(first, second)) {
            throw new BadCell(Messages.quote(cell)
                    + " could be either of two dates; settle it with --day-first or --month-first");
        }
        if (Double.isNaN(first) && Double.isNaN(second)) {
            throw BadCell.notA("date", cell);
        }
        return Double.isNaN(first) ? second : first;
    }

    private static boolean differ(double one, double other) {
        return one < other || one > other;
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
