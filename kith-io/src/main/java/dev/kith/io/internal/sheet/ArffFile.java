package dev.kith.io.internal.sheet;

import dev.kith.io.internal.cell.PlainNumbers;
import dev.kith.io.internal.delimited.ConvertedText;
import dev.kith.io.internal.delimited.DelimitedFile;
import dev.kith.io.internal.source.BadCellException;
import dev.kith.io.internal.source.CellKind;
import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.MessageText;
import dev.kith.io.internal.source.ReadLimits;
import dev.kith.io.internal.source.ReadSettings;
import dev.kith.io.internal.source.TableSource;
import dev.kith.io.internal.source.TextLines;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Weka's ARFF, with dense or sparse rows. A nominal attribute is text, even if its values are numbers. */
public final class ArffFile {
    private final TextLines lines;
    private final List<String> names = new ArrayList<>();
    private final List<CellKind> kinds = new ArrayList<>();
    /** What a sparse row leaves out: zero, or a nominal attribute's first value. */
    private final List<String> defaults = new ArrayList<>();

    private ArffFile(FileContent content) {
        lines = new TextLines(content);
    }

    public static TableSource open(FileContent content, ReadSettings options) {
        ArffFile file = new ArffFile(content);
        try {
            file.readHeader();
            FileContent cells = content.deriveText(out -> file.convertRows(new ConvertedText(out)));
            return DelimitedFile.openRows(cells, file.names, file.kinds, options);
        } catch (BadCellException e) {
            throw e.at(file.lines.place());
        }
    }

    private void readHeader() {
        while (lines.next()) {
            ArffTokens tokens = new ArffTokens(lines.text());
            String keyword = tokens.atEnd() ? "" : tokens.word().toLowerCase(Locale.ROOT);
            if (keyword.equals("@data") && !names.isEmpty()) {
                return;
            } else if (keyword.equals("@attribute")) {
                readAttribute(tokens);
            } else if (!keyword.isEmpty() && !keyword.equals("@relation")) {
                throw new BadCellException(MessageText.quote(keyword) + " is not expected in an ARFF header");
            }
        }
        throw new BadCellException("there is no @data line, so the file may have been cut");
    }

    private void readAttribute(ArffTokens tokens) {
        ReadLimits.checkColumns(lines.place(), names.size() + 1L);
        names.add(tokens.word());
        boolean nominal = tokens.skip('{');
        String type = nominal ? "string" : tokens.word().toLowerCase(Locale.ROOT);
        kinds.add(
                switch (type) {
                    case "numeric", "real", "integer" -> CellKind.NUMBER;
                    case "string", "date" -> CellKind.TEXT;
                    default ->
                        throw new BadCellException(
                                "an attribute of type " + MessageText.quote(type) + " cannot be read");
                });
        defaults.add(nominal ? tokens.value() : kinds.getLast() == CellKind.NUMBER ? "0" : "");
    }

    private void convertRows(ConvertedText text) throws IOException {
        while (lines.next()) {
            ArffTokens tokens = new ArffTokens(lines.text());
            if (tokens.atEnd()) {
                continue;
            }
            List<String> cells = tokens.skip('{') ? sparseRow(tokens) : denseRow(tokens);
            if (!tokens.atEnd()) {
                throw new BadCellException("the row has a weight, or more cells than there are attributes");
            }
            text.startRow(lines.number());
            for (int column = 0; column < cells.size(); column++) {
                String cell = cells.get(column);
                if (cell.isEmpty()
                        ? cells.size() > 1
                        : kinds.get(column) == CellKind.NUMBER && PlainNumbers.isNumber(cell)) {
                    text.bare(cell);
                } else {
                    text.string(cell);
                }
            }
            text.endRow(cells.size());
        }
    }

    private List<String> denseRow(ArffTokens tokens) {
        List<String> cells = new ArrayList<>();
        while (cells.size() < names.size()) {
            if (tokens.atEnd()) {
                throw new BadCellException("the row has " + MessageText.count(cells.size(), "cell") + ", but there are "
                        + names.size() + " attributes");
            }
            cells.add(tokens.value());
            tokens.skip(',');
        }
        return cells;
    }

    private List<String> sparseRow(ArffTokens tokens) {
        List<String> cells = new ArrayList<>(defaults);
        while (!tokens.skip('}')) {
            String index = tokens.word();
            double column = PlainNumbers.parse(index, PlainNumbers.NO_MARK);
            if (!(column >= 0 && column < cells.size() && column % 1 == 0)) {
                throw new BadCellException(MessageText.quote(index) + " is not the number of an attribute");
            }
            cells.set((int) column, tokens.value());
            tokens.skip(',');
        }
        return cells;
    }
}
