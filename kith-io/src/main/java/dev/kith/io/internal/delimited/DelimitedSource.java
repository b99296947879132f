package dev.kith.io.internal.delimited;

import dev.kith.io.internal.cell.CellParser;
import dev.kith.io.internal.cell.PlainNumbers;
import dev.kith.io.internal.cell.TypeInference;
import dev.kith.io.internal.cell.VectorCells;
import dev.kith.io.internal.source.BlockSource;
import dev.kith.io.internal.source.CellKind;
import dev.kith.io.internal.source.ColumnInfo;
import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.ReadLimits;
import dev.kith.io.internal.source.ReadSettings;
import dev.kith.io.internal.source.RowCursor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A file of delimited UTF-8 text. */
final class DelimitedSource extends BlockSource {
    private final FileContent content;
    private final Dialect dialect;
    private final TableHeader heading;
    private final List<TextBlock> blocks;
    private final List<ColumnInfo> fields = new ArrayList<>();
    private final CellParser[] parsers;

    /** Takes the kind of each column, or an empty list if the cells have to show them. */
    DelimitedSource(
            FileContent content,
            Dialect dialect,
            TableHeader heading,
            List<TextBlock> blocks,
            List<CellKind> declared,
            ReadSettings options) {
        super(content.name(), firstRows(content, blocks), options);
        this.content = content;
        this.dialect = dialect;
        this.heading = heading;
        this.blocks = blocks;
        notes().addAll(heading.notes());
        if (heading.promisedRows() >= 0 && heading.promisedRows() != size()) {
            throw new FormatException(
                    name(),
                    "line 1 promises " + heading.promisedRows() + " words, but there are " + size()
                            + (size() < heading.promisedRows() ? ", so the file may have been cut" : ""));
        }
        TypeInference[] inferences = ColumnSampler.infer(
                new RowReader(content, dialect, heading), blocks, heading.width(), options.missing());
        for (int column = 0; column < inferences.length; column++) {
            ColumnInfo field = inferences[column].field(heading.names().get(column));
            fields.add(declared.isEmpty() ? field : field.declared(declared.get(column)));
        }
        // Semicolons are the sign of a country where 1.234 may be a thousand and more.
        parsers = TypeInference.parsers(List.of(inferences), options, dialect.separator() != ';');
        ColumnInfo first = fields.getFirst();
        if (dialect.words()) {
            fields.set(0, new ColumnInfo("", CellKind.TEXT, 1).asRowNames());
        } else if (heading.named() && first.name().isEmpty() && !first.empty() && fields.size() > 1) {
            fields.set(0, first.asRowNames());
        }
    }

    private static int[] firstRows(FileContent content, List<TextBlock> blocks) {
        int[] firstRows = new int[blocks.size() + 1];
        for (int i = 0; i < blocks.size(); i++) {
            firstRows[i + 1] = ReadLimits.checkRows(
                    content.name(), (long) firstRows[i] + blocks.get(i).rows());
        }
        return firstRows;
    }

    @Override
    public List<ColumnInfo> fields() {
        return fields;
    }

    @Override
    public boolean named() {
        return heading.named();
    }

    @Override
    public Optional<Character> separator() {
        return dialect.syntax() == Dialect.Syntax.CONVERTED
                ? Optional.empty()
                : Optional.of((char) dialect.separator());
    }

    @Override
    public boolean mayHaveHeader() {
        return !named() && size() > 0 && texts(0).apply(0).equals("0");
    }

    @Override
    protected RowCursor cursor(int[] columns) {
        return new CellCursor();
    }

    private final class CellCursor implements RowCursor {
        private final RowReader rows = new RowReader(content, dialect, heading);
        private final RecordTokenizer records = rows.records;
        private final boolean converted = dialect.syntax() == Dialect.Syntax.CONVERTED;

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
            CellParser parser = parsers[column];
            CellKind kind = parser.field().kind();
            int from = records.start(column);
            int to = records.end(column);
            if (kind == CellKind.NUMBER) {
                char mark = converted && !records.isQuoted(column) ? '.' : parser.plainMark();
                into[at] = PlainNumbers.parseInPlace(records.bytes, from, to, mark);
                if (from == to || !Double.isNaN(into[at])) {
                    return;
                }
            } else if (kind == CellKind.VECTOR && from < to && records.bytes[to - 1] == ']') {
                VectorCells.parse(
                        records.bytes, from, to, into, at, parser.field().width());
                return;
            }
            parser.parse(records.text(column), into, at);
        }

        @Override
        public String text(int column) {
            return records.text(column);
        }

        @Override
        public boolean isString(int column) {
            return records.isQuoted(column);
        }

        @Override
        public String place() {
            return records.place();
        }
    }
}
