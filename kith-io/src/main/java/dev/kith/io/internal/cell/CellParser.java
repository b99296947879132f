package dev.kith.io.internal.cell;

import dev.kith.io.internal.source.BadCellException;
import dev.kith.io.internal.source.CellKind;
import dev.kith.io.internal.source.ColumnInfo;
import dev.kith.io.internal.source.MessageText;
import dev.kith.io.note.Remedy;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;

/**
 * Turns one column's cells into numbers. Where the decimal mark or the order of day and month is open, a cell that
 * could be read in two ways is refused.
 */
public record CellParser(ColumnInfo field, char mark, boolean pointByDefault, String unit, Optional<Boolean> dayFirst) {
    /** The mark under which a plain number needs no further thought. */
    public char plainMark() {
        return mark == PlainNumbers.NO_MARK && pointByDefault ? '.' : mark;
    }

    /** Writes as many numbers as the column is wide. */
    public void parse(String cell, double[] into, int at) {
        if (field.missing().isNumber(cell)) {
            Arrays.fill(into, at, at + field.width(), Double.NaN);
        } else if (field.kind() == CellKind.VECTOR) {
            byte[] bytes = cell.strip().getBytes(StandardCharsets.UTF_8);
            VectorCells.parse(bytes, 0, bytes.length, into, at, field.width());
        } else {
            into[at] = field.kind() == CellKind.DATE ? date(cell) : number(cell);
        }
    }

    private double number(String cell) {
        double point = FormattedNumbers.parse(cell, '.');
        double comma = mark == '.' && !Double.isNaN(point) ? point : FormattedNumbers.parse(cell, ',');
        if (Double.isNaN(point) && Double.isNaN(comma)) {
            throw BadCellException.notA("number", cell);
        }
        String own = FormattedNumbers.unit(cell);
        if (unit.isEmpty() && NumberUnits.isMeasure(own)) {
            throw BadCellException.notA("number", cell);
        }
        if (!own.isEmpty() && !unit.isEmpty() && !own.equals(unit)) {
            throw new BadCellException(
                    MessageText.quote(cell) + " has another unit than the column's " + unit, Remedy.CONVERT_UNIT);
        }
        if (mark != PlainNumbers.NO_MARK) {
            double number = mark == '.' ? point : comma;
            if (Double.isNaN(number)) {
                throw new BadCellException(
                        MessageText.quote(cell) + " is not a number where the decimal mark is \"" + mark + "\"",
                        Remedy.CORRECT_MARK);
            }
            return number;
        }
        if (differ(point, comma) && !(pointByDefault && cell.indexOf(',') < 0)) {
            throw new BadCellException(
                    MessageText.quote(cell) + " could mean " + plain(point) + " or " + plain(comma), Remedy.DECIMAL);
        }
        return Double.isNaN(point) ? comma : point;
    }

    private double date(String cell) {
        double first = DateParser.parse(cell, dayFirst.orElse(true));
        double second = dayFirst.isPresent() ? first : DateParser.parse(cell, false);
        if (differ(first, second)) {
            throw new BadCellException(MessageText.quote(cell) + " could be either of two dates", Remedy.DATE_ORDER);
        }
        if (Double.isNaN(first) && Double.isNaN(second)) {
            throw BadCellException.notA("date", cell);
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
