package dev.kith.io.internal.delimited;

import dev.kith.io.internal.source.CellKind;
import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.MessageText;
import dev.kith.io.internal.source.ReadSettings;
import dev.kith.io.internal.source.TableSource;
import dev.kith.io.note.ReadNote;
import java.util.ArrayList;
import java.util.List;

/** Finds the dialect, the header and the rows of delimited UTF-8 text. */
public final class DelimitedFile {
    private DelimitedFile() {}

    public static TableSource open(FileContent content, ReadSettings options) {
        DialectSniffer.Sample sample = DialectSniffer.sniff(content, options);
        try {
            return open(content, sample, options);
        } catch (QuoteException e) {
            if (!sample.dialect().mayBeUnquoted()) {
                throw e;
            }
            return open(
                    content, DialectSniffer.sample(content, sample.dialect().with(Dialect.Syntax.UNQUOTED)), options);
        }
    }

    /** Opens a sheet's cells, which may have titles above them and totals below. */
    public static TableSource openSheet(FileContent cells, ReadSettings options) {
        return open(cells, DialectSniffer.sample(cells, ConvertedText.DIALECT), options);
    }

    /** Opens rows whose columns have been declared. */
    public static TableSource openRows(
            FileContent cells, List<String> names, List<CellKind> kinds, ReadSettings options) {
        Dialect dialect = ConvertedText.DIALECT.withEmptyRows(true);
        TableHeader heading = new TableHeader(true, names, 0, 1, -1, List.of());
        List<TextBlock> blocks =
                BlockSplitter.split(cells, dialect, heading, options).blocks();
        return new DelimitedSource(cells, dialect, heading, blocks, kinds, options);
    }

    private static TableSource open(FileContent content, DialectSniffer.Sample sample, ReadSettings options) {
        if (sample.lines().isEmpty()) {
            throw new FormatException(content.name(), "the file is empty");
        }
        TableHeader heading = TableHeader.find(sample, options);
        Dialect dialect = sample.dialect().withEmptyRows(options.emptyRows());
        BlockSplitter.Split split = BlockSplitter.split(content, dialect, heading, options);
        RowReader rows = new RowReader(content, dialect, heading);
        List<TextBlock> filled = dialect.emptyRows() ? withoutEmptyEnd(rows, split.blocks()) : split.blocks();
        List<TextBlock> blocks = dialect.words() ? filled : TotalsRow.leaveOut(rows, filled, heading.width());

        List<ReadNote> notes = new ArrayList<>();
        if (dialect.syntax() == Dialect.Syntax.UNQUOTED) {
            notes.add(new ReadNote(ReadNote.Topic.OTHER, "quotes taken as plain text"));
        }
        if (split.skipped() > 0) {
            notes.add(new ReadNote(
                    ReadNote.Topic.OTHER, "skipped " + MessageText.count(split.skipped(), "empty or comment row")));
        }
        int totals = filled.stream().mapToInt(TextBlock::rows).sum()
                - blocks.stream().mapToInt(TextBlock::rows).sum();
        if (totals > 0) {
            String which = totals == 1 ? "row, which holds" : totals + " rows, which hold";
            notes.add(new ReadNote(ReadNote.Topic.OTHER, "skipped the last " + which + " totals"));
        }
        TableSource source = new DelimitedSource(content, dialect, heading, blocks, List.of(), options);
        source.notes().addAll(notes);
        return source;
    }

    /** A spreadsheet saves the formatted but empty rows under its table too. */
    private static List<TextBlock> withoutEmptyEnd(RowReader rows, List<TextBlock> blocks) {
        List<TextBlock> rest = blocks;
        while (!rest.isEmpty()) {
            TextBlock last = rest.getLast();
            rows.seek(last);
            int empty = 0;
            for (int row = 0; row < last.rows(); row++) {
                rows.advance();
                empty = rows.records.count() > 1 && rows.records.filledCount() == 0 ? empty + 1 : 0;
            }
            rest = TextBlock.withoutLastRows(rest, empty);
            if (empty < last.rows()) {
                break;
            }
        }
        return rest;
    }
}
