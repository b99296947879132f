package dev.kith.io;

import dev.kith.Progress;
import dev.kith.io.internal.source.MissingValues;
import dev.kith.io.internal.source.ReadSettings;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Settles what a file leaves open. Whatever is not set is worked out from the file. Instances are immutable. */
public final class ReadOptions {
    /** Works everything out from the file, on all cores. */
    public static final ReadOptions DEFAULT = new ReadOptions();

    private @Nullable Character separator;
    private @Nullable Character decimal;
    private @Nullable Boolean header;
    private @Nullable Charset encoding;
    private @Nullable Boolean dayFirst;
    private @Nullable String array;
    MissingValues missing = MissingValues.USUAL;
    private boolean emptyRows;
    private @Nullable Boolean keysAreRows;
    private boolean packedBits;
    private int threads = Runtime.getRuntime().availableProcessors();
    private Progress progress = Progress.NONE;

    private ReadOptions() {}

    /** Sets the character between cells. A space stands for any run of spaces and tabs. */
    public ReadOptions withSeparator(char separator) {
        if (separator > '~' || separator == '"' || (separator < ' ' && separator != '\t')) {
            throw new IllegalArgumentException("the separator must be a tab or an ASCII character other than a quote");
        }
        ReadOptions copy = copy();
        copy.separator = separator;
        return copy;
    }

    /** Sets the decimal mark, a point or a comma. The other of the two then groups thousands. */
    public ReadOptions withDecimal(char decimal) {
        if (decimal != '.' && decimal != ',') {
            throw new IllegalArgumentException("the decimal mark must be . or , but is " + decimal);
        }
        ReadOptions copy = copy();
        copy.decimal = decimal;
        return copy;
    }

    /** Says whether a text file has a row of column names. */
    public ReadOptions withHeader(boolean header) {
        ReadOptions copy = copy();
        copy.header = header;
        return copy;
    }

    /** Sets the encoding of a text file. */
    public ReadOptions withEncoding(Charset encoding) {
        ReadOptions copy = copy();
        copy.encoding = encoding;
        return copy;
    }

    /** Says whether 01/02/2024 is in February (day first) or in January. */
    public ReadOptions withDayFirst(boolean dayFirst) {
        ReadOptions copy = copy();
        copy.dayFirst = dayFirst;
        return copy;
    }

    /** Names the array, tensor or sheet to take from a file that has several. */
    public ReadOptions withArray(String array) {
        ReadOptions copy = copy();
        copy.array = array;
        copy.missing = missing;
        copy.emptyRows = emptyRows;
        copy.keysAreRows = keysAreRows;
        copy.packedBits = packedBits;
        return copy;
    }

    /** Replaces the spellings of a missing value, such as NA. An empty cell is always missing. */
    public ReadOptions withMissing(List<String> spellings) {
        ReadOptions copy = copy();
        copy.missing = MissingValues.of(spellings);
        return copy;
    }

    /** Keeps a line of bare separators as a row of missing values, unless no row follows it. By default it is skipped. */
    public ReadOptions withEmptyRows() {
        ReadOptions copy = copy();
        copy.emptyRows = true;
        return copy;
    }

    /** Says whether the keys of a JSON file's one object name rows, as in pandas's "index" layout, or columns. */
    public ReadOptions withKeysAsRows(boolean rows) {
        ReadOptions copy = copy();
        copy.keysAreRows = rows;
        return copy;
    }

    /** Reads each byte of an array or a vector as eight bits, as numpy.packbits wrote them, and hexadecimal hashes as bits. */
    public ReadOptions withPackedBits() {
        ReadOptions copy = copy();
        copy.packedBits = true;
        return copy;
    }

    /** Sets the most threads that reading uses. */
    public ReadOptions withThreads(int threads) {
        if (threads < 1) {
            throw new IllegalArgumentException("threads must be at least 1, not " + threads);
        }
        ReadOptions copy = copy();
        copy.threads = threads;
        return copy;
    }

    /** Sets the listener for progress. */
    public ReadOptions withProgress(Progress progress) {
        ReadOptions copy = copy();
        copy.progress = progress;
        return copy;
    }

    /** The separator, if set. */
    public Optional<Character> separator() {
        return Optional.ofNullable(separator);
    }

    /** The decimal mark, if set. */
    public Optional<Character> decimal() {
        return Optional.ofNullable(decimal);
    }

    /** Whether there is a header, if set. */
    public Optional<Boolean> header() {
        return Optional.ofNullable(header);
    }

    /** The encoding, if set. */
    public Optional<Charset> encoding() {
        return Optional.ofNullable(encoding);
    }

    /** Whether the day comes first in dates, if set. */
    public Optional<Boolean> dayFirst() {
        return Optional.ofNullable(dayFirst);
    }

    /** The array's name, if set. */
    public Optional<String> array() {
        return Optional.ofNullable(array);
    }

    /** The most threads that reading uses. */
    public int threads() {
        return threads;
    }

    /** The listener for progress. */
    public Progress progress() {
        return progress;
    }

    ReadSettings settings() {
        return new ReadSettings(
                separator(),
                decimal(),
                header(),
                encoding(),
                dayFirst(),
                array(),
                missing,
                emptyRows,
                Optional.ofNullable(keysAreRows),
                packedBits,
                threads,
                progress);
    }

    private ReadOptions copy() {
        ReadOptions copy = new ReadOptions();
        copy.separator = separator;
        copy.decimal = decimal;
        copy.header = header;
        copy.encoding = encoding;
        copy.dayFirst = dayFirst;
        copy.array = array;
        copy.missing = missing;
        copy.emptyRows = emptyRows;
        copy.keysAreRows = keysAreRows;
        copy.packedBits = packedBits;
        copy.threads = threads;
        copy.progress = progress;
        return copy;
    }
}
