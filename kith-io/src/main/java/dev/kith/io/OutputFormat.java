package dev.kith.io;

import dev.kith.io.internal.write.CellSink;
import dev.kith.io.internal.write.DelimitedFormat;
import dev.kith.io.internal.write.JsonFormat;
import dev.kith.io.internal.write.NpySink;
import dev.kith.io.internal.write.ParquetSink;
import dev.kith.io.internal.write.TextSink;
import java.io.OutputStream;
import java.util.List;

/**
 * A format that results can be written in.
 *
 * {@snippet :
 * RowWriter writer = OutputFormat.TSV.writer(out, List.of("id", "distance"), 1);
 * writer.text("Bern").number(2.5).endRow();
 * writer.finish();
 * }
 */
public enum OutputFormat {
    /** CSV in UTF-8. Text that a spreadsheet would run gets an apostrophe, which {@link Table} takes off. */
    CSV,
    /** The same with tabs. */
    TSV,
    /** A JSON array with one object on each line. */
    JSON,
    /** JSON Lines. */
    JSONL,
    /** A .npy array of doubles. Text that is not a number is refused. */
    NPY,
    /** Parquet, with columns of 64-bit integers, doubles or strings. */
    PARQUET;

    /**
     * Starts writing rows.
     *
     * @param out the stream, which is left open
     * @param header the name of each column
     * @param threads the most threads that format the rows
     */
    public RowWriter writer(OutputStream out, List<String> header, int threads) {
        List<String> names = List.copyOf(header);
        int width = names.size();
        CellSink sink = switch (this) {
            case CSV, TSV -> new TextSink(out, new DelimitedFormat(names, this == CSV ? ',' : '\t'), width, threads);
            case JSON, JSONL -> new TextSink(out, new JsonFormat(names, this == JSON), width, threads);
            case PARQUET -> new ParquetSink(out, names);
            case NPY -> new NpySink(out, names);
        };
        return new SinkWriter(sink, width);
    }
}
