package dev.kith.io.delimited;

import dev.kith.io.Column;
import dev.kith.io.DataException;
import dev.kith.io.ReadOptions;
import dev.kith.io.cell.PlainNumbers;
import dev.kith.io.cell.Spelling;
import dev.kith.io.cell.Survey;
import dev.kith.io.cell.VectorCells;
import dev.kith.io.source.Content;
import dev.kith.io.source.Cursor;
import dev.kith.io.source.Field;
import dev.kith.io.source.Limits;
import dev.kith.io.source.ScannedSource;
import dev.kith.io.source.Source;
import java.util.ArrayList;
import java.util.List;

/** A file of delimited UTF-8 text. */
public final class DelimitedSource extends ScannedSource {
    private final Content content;
    private final Dialect dialect;
    private final Heading heading;
    private final List<Block> blocks;
    private final List<Field> fields = new ArrayList<>();
    private final Spelling[] spellings;

    public static Source open(Content content, ReadOptions options) {
        Sniffer.Sample sample = Sniffer.sniff(content, options);
        if (sample.lines().isEmpty()) {
            throw new DataException(content.name(), "the file is empty");
        }
        Heading heading = Heading.find(sample, options);
        Dialect dialect = sample.dialect();
        List<Block> blocks = Cutter.cut(content, dialect, heading, options);
        if (!dialect.words()) {
            blocks = Totals.leaveOut(new Rows(content, dialect, heading), blocks, heading.width());
        }
        return new DelimitedSource(content, dialect, heading, blocks, options);
    }

    private DelimitedSource(
            Content content, Dialect dialect, Heading heading, List<Block> blocks, ReadOptions options) {
        super(firstRows(content, blocks), options);
        this.content = content;
        this.dialect = dialect;
        this.heading = heading;
        this.blocks = blocks;
        if (heading.promisedRows() >= 0 && heading.promisedRows() != size()) {
            throw new DataException(
                    name(),
                    "line 1 promises " + heading.promisedRows() + " words, but there are " + size()
                            + (size() < heading.promisedRows() ? ", so the file may have been cut" : ""));
        }
        Survey[] surveys = Sampling.survey(new Rows(content, dialect, heading), blocks, heading.width());
        for (int column = 0; column < surveys.length; column++) {
            fields.add(surveys[column].field(heading.names().get(column)));
        }
        // Semicolons are the sign of a country where 1.234 may be a thousand and more.
        spellings = Survey.spellings(List.of(surveys), options, dialect.separator() != ';');
        Field first = fields.getFirst();
        if (dialect.words()) {
            fields.set(0, new Field("", Column.Kind.TEXT, 1).asRowNames());
        } else if (heading.named() && first.name().isEmpty() && !first.empty() && fields.size() > 1) {
            fields.set(0, first.asRowNames());
        }
    }

    private static int[] firstRows(Content content, List<Block> blocks) {
        int[] firstRows = new int[blocks.size() + 1];
        for (int i = 0; i < blocks.size(); i++) {
            firstRows[i + 1] = Limits.checkRows(
                    content.name(), (long) firstRows[i] + blocks.get(i).rows());
        }
        return firstRows;
    }

    @Override
    public String name() {
        return content.name();
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public boolean named() {
        return heading.named();
    }

    @Override
    public boolean splitAtSpaces() {
        return dialect.spaces();
    }

    @Override
    public boolean mayHaveHeader() {
        return !named() && size() > 0 && texts(0).apply(0).equals("0");
    }

    @Override
    protected Cursor cursor(int[] columns) {
        return new CellCursor();
    }

    private final class CellCursor implements Cursor {
        private final Rows rows = new Rows(content, dialect, heading);
        private final Records records = rows.records;

        @Override
        public void seek(int block) {
            rows.seek(blocks.get(block));
        }

        @Override
        public void next() {
            rows.next();
        }

        @Override
        public void numbers(int column, double[] into, int at) {
            Spelling spelling = spellings[column];
            Column.Kind kind = spelling.field().kind();
            int from = records.start(column);
            int to = records.end(column);
            if (kind == Column.Kind.NUMBER) {
                into[at] = PlainNumbers.parseInPlace(records.bytes, from, to, spelling.plainMark());
                if (from == to || !Double.isNaN(into[at])) {
                    return;
                }
            } else if (kind == Column.Kind.VECTOR && from < to && records.bytes[to - 1] == ']') {
                VectorCells.parse(
                        records.bytes, from, to, into, at, spelling.field().width());
                return;
            }
            spelling.parse(records.text(column), into, at);
        }

        @Override
        public String text(int column) {
            return records.text(column);
        }

        @Override
        public String place() {
            return records.place();
        }
    }
}
