package dev.kith.cli.options;

import dev.kith.cli.frame.UsageException;
import dev.kith.cli.options.OutputOptions.Format;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;

/** What the name of an output file asks for. */
record OutputName(Path file) {
    private static final String GZIP = ".gz";

    /** Endings that promise a format that Kith does not write. */
    private static final Set<String> UNWRITABLE = Set.of(
            ("xlsx xlsm xls ods npz h5 hdf5 feather arrow ipc orc avro safetensors fvecs bvecs ivecs fbin u8bin i8bin ibin"
                            + " arff mtx libsvm svm pkl pickle mat rds db sqlite xml html yaml pdf kith zip tar tgz 7z zst xz bz2 lz4 gz")
                    .split(" "));

    boolean isGzip() {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(GZIP);
    }

    /** The format that the ending names, which is CSV if it names none. */
    Format format() {
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        String plain = isGzip() ? name.substring(0, name.length() - GZIP.length()) : name;
        String ending = plain.contains(".") ? plain.substring(plain.lastIndexOf('.') + 1) : "";
        UsageException.require(
                !UNWRITABLE.contains(ending),
                file + ": Kith cannot write results as ." + ending
                        + "; name a .csv, .tsv, .json, .jsonl, .parquet or .npy file, with or without .gz");
        return switch (ending) {
            case "tsv", "tab" -> Format.TSV;
            case "json" -> Format.JSON;
            case "jsonl", "ndjson" -> Format.JSONL;
            case "parquet", "pq", "parq" -> Format.PARQUET;
            case "npy" -> Format.NPY;
            default -> Format.CSV;
        };
    }
}
