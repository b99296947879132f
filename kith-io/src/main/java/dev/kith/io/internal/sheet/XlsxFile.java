package dev.kith.io.internal.sheet;

import dev.kith.io.internal.cell.TypeInference;
import dev.kith.io.internal.delimited.ConvertedText;
import dev.kith.io.internal.delimited.DelimitedFile;
import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.LibraryCall;
import dev.kith.io.internal.source.MessageText;
import dev.kith.io.internal.source.MissingValues;
import dev.kith.io.internal.source.ReadSettings;
import dev.kith.io.internal.source.TableSource;
import dev.kith.io.note.ReadNote;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** Opens one sheet of an Excel workbook through fastexcel. A formula gives the value that was saved with it. */
public final class XlsxFile {
    /** The literal text, colours and locales of a number format, which may hold any letter. */
    private static final Pattern FORMAT_LITERALS = Pattern.compile("\"[^\"]*\"|\\\\.|\\[[^\\]]*]|[_*].");

    private static final Pattern DATE_CODES = Pattern.compile("(?i)[ymdhs]");

    private static final int MAX_SHEET_ROWS = 1 << 20;

    /** Where a sheet's filled cells lie. */
    private record Extent(Sheet sheet, int firstColumn, int endColumn, long cells, long numbers) {}

    private XlsxFile() {}

    public static TableSource open(FileContent content, ReadSettings options) {
        return LibraryCall.on(content.name(), () -> {
            try (ReadableWorkbook book = new ReadableWorkbook(content.stream(0), new ReadingOptions(true, true))) {
                return open(content, book.getSheets().toList(), options);
            }
        });
    }

    /** The sheet that was asked for, or else the visible one with the most numbers. */
    private static TableSource open(FileContent content, List<Sheet> sheets, ReadSettings options) throws IOException {
        List<String> names = sheets.stream().map(Sheet::getName).toList();
        Extent best = null;
        for (Sheet sheet : sheets) {
            if (options.array()
                    .map(sheet.getName()::equalsIgnoreCase)
                    .orElse(sheet.getVisibility() == SheetVisibility.VISIBLE)) {
                Extent extent = measure(sheet);
                best = best == null
                                || extent.numbers > best.numbers
                                || (extent.numbers == best.numbers && extent.cells > best.cells)
                        ? extent
                        : best;
            }
        }
        if (best == null) {
            throw new FormatException(
                    content.name(),
                    "there is no sheet " + MessageText.quote(options.array().orElse("")) + "; the sheets are "
                            + MessageText.list(names));
        }
        Extent chosen = best;
        String name = sheets.size() == 1
                ? content.name()
                : content.name() + " (" + MessageText.clip(chosen.sheet.getName()) + ")";
        FileContent cells = content.named(name, name).deriveText(out -> convert(chosen, name, new ConvertedText(out)));
        TableSource source = DelimitedFile.openSheet(cells, options);
        return sheets.size() == 1 || options.array().isPresent()
                ? source
                : source.note(ReadNote.Topic.ARRAY, "one of the sheets " + MessageText.list(names));
    }

    private static Extent measure(Sheet sheet) throws IOException {
        int first = Integer.MAX_VALUE;
        int end = 0;
        long cells = 0;
        long numbers = 0;
        try (Stream<Row> rows = sheet.openStream()) {
            for (Iterator<Row> each = rows.iterator(); each.hasNext(); ) {
                for (Cell cell : each.next()) {
                    if (cell != null && (!cell.getText().isEmpty() || cell.getFormula() != null)) {
                        first = Math.min(first, cell.getColumnIndex());
                        end = Math.max(end, cell.getColumnIndex() + 1);
                        cells++;
                        numbers += cell.getValue() instanceof BigDecimal || TypeInference.isNumeric(cell.getText())
                                ? 1
                                : 0;
                    }
                }
            }
        }
        return new Extent(sheet, first, end, cells, numbers);
    }

    private static void convert(Extent extent, String name, ConvertedText text) throws IOException {
        Map<String, Boolean> dateFormats = new HashMap<>();
        try (Stream<Row> rows = extent.sheet.openStream()) {
            for (Iterator<Row> each = rows.iterator(); each.hasNext(); ) {
                Row row = each.next();
                if (row.getRowNum() > MAX_SHEET_ROWS) {
                    throw new FormatException(name, "a row's number is past Excel's limit");
                }
                text.startRow(row.getRowNum());
                for (int column = extent.firstColumn;
                        column < Math.min(row.getCellCount(), extent.endColumn);
                        column++) {
                    convert(row.getCell(column), name, text, dateFormats);
                }
                text.endRow(Math.max(0, extent.endColumn - extent.firstColumn));
            }
        }
    }

    private static void convert(@Nullable Cell cell, String name, ConvertedText text, Map<String, Boolean> dateFormats)
            throws IOException {
        if (cell != null && cell.getFormula() != null && cell.getValue() == null && cell.getRawValue() == null) {
            throw new FormatException(
                    name + ", cell " + cell.getAddress(),
                    "the formula has no saved value; open and save the workbook in a spreadsheet");
        }
        if (cell == null || cell.getText().isEmpty()) {
            text.bare("");
        } else if (cell.getValue() instanceof BigDecimal number) {
            String format = Objects.requireNonNullElse(cell.getDataFormatString(), "");
            text.bare(
                    isBuiltInDate(cell.getDataFormatId()) || dateFormats.computeIfAbsent(format, XlsxFile::isDate)
                            ? date(cell, number)
                            : number(number.doubleValue(), format));
        } else if (cell.getValue() instanceof Boolean flag) {
            text.bare(flag ? "TRUE" : "FALSE");
        } else if (MissingValues.USUAL.isText(cell.getText())) {
            // Typing NA is how a sheet's users mark a gap, so it is not marked as a string.
            text.bare(cell.getText());
        } else {
            text.string(cell.getText());
        }
    }

    /** A format such as 00000 is how a sheet keeps the leading zeros of codes. */
    private static String number(double value, String format) {
        if (value % 1 != 0 || Math.abs(value) >= Long.MAX_VALUE) {
            return Double.toString(value);
        }
        String digits = Long.toString((long) value);
        boolean padded = value >= 0
                && format.length() > digits.length()
                && format.chars().allMatch(code -> code == '0');
        return padded ? format.substring(digits.length()) + digits : digits;
    }

    private static String date(Cell cell, BigDecimal serial) {
        LocalDateTime time = cell.asDate();
        return serial.doubleValue() < 1
                ? time.toLocalTime().toString()
                : time.toLocalTime().equals(LocalTime.MIDNIGHT)
                        ? time.toLocalDate().toString()
                        : time.toString();
    }

    /** ECMA-376 numbers its formats of dates and times so. */
    private static boolean isBuiltInDate(@Nullable Integer id) {
        return id != null
                && ((id >= 14 && id <= 22)
                        || (id >= 27 && id <= 36)
                        || (id >= 45 && id <= 47)
                        || (id >= 50 && id <= 58));
    }

    private static boolean isDate(String format) {
        return DATE_CODES
                .matcher(FORMAT_LITERALS.matcher(format).replaceAll(""))
                .find();
    }
}
