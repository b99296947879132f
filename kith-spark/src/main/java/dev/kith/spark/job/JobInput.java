package dev.kith.spark.job;

import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.concat;
import static org.apache.spark.sql.functions.concat_ws;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.not;
import static org.apache.spark.sql.functions.raise_error;
import static org.apache.spark.sql.functions.translate;
import static org.apache.spark.sql.functions.when;

import dev.kith.io.Table;
import dev.kith.io.internal.columnar.PandasMetadata;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * An input of the job, and its columns of ids and groups.
 *
 * @param outline the same columns as {@code kith-io} sees them
 */
record JobInput(
        String path,
        Dataset<Row> rows,
        Table outline,
        String id,
        @Nullable String group) {
    static final String GROUP = "group";

    private static final String ROW_NUMBER = "kith_row";

    /** What Spark reads in place of bytes that are not UTF-8. */
    private static final String UNREADABLE = "\uFFFD";

    static JobInput read(
            SparkSession spark, String path, @Nullable String id, @Nullable String group, @Nullable Boolean header)
            throws IOException {
        String[] files = spark.read().text(path).inputFiles();
        if (files.length == 0) {
            throw new IllegalArgumentException("there are no files in " + path);
        }
        CsvInput csv = CsvInput.isCsv(files[0]) ? CsvInput.read(spark, path, files.length, header) : null;
        Dataset<Row> rows = csv == null ? spark.read().parquet(path) : csv.cells();
        PandasMetadata pandas = csv == null ? pandasMetadata(spark, files[0]) : PandasMetadata.parse("");
        Optional<String> index =
                pandas.index().size() == 1 ? find(rows, pandas.index().getFirst()) : Optional.empty();
        String key = id != null
                ? require(rows, path, id)
                : find(rows, "id").or(() -> index).orElse(ROW_NUMBER);
        if (key.equals(ROW_NUMBER) && files.length > 1) {
            throw new IllegalArgumentException(
                    "the rows of " + path + " are in several files, so they need ids; name the column with --id");
        }
        return new JobInput(
                path,
                key.equals(ROW_NUMBER) ? numbered(rows) : rows,
                csv == null ? JobFeatures.outline(path, rows.schema(), pandas) : csv.sample(),
                key,
                group == null ? null : require(rows, path, group));
    }

    private static PandasMetadata pandasMetadata(SparkSession spark, String file) throws IOException {
        HadoopInputFile input = HadoopInputFile.fromPath(
                new Path(URI.create(file)), spark.sparkContext().hadoopConfiguration());
        try (ParquetFileReader reader = ParquetFileReader.open(input)) {
            return PandasMetadata.parse(
                    reader.getFileMetaData().getKeyValueMetaData().getOrDefault("pandas", ""));
        }
    }

    /** The columns that a join reads by default, with the features in the order given. */
    Dataset<Row> select(List<String> features) {
        List<String> names =
                features.stream().map(name -> require(rows, path, name)).toList();
        Column point = names.size() == 1 && JobFeatures.isVector(type(names.getFirst()))
                ? column(names.getFirst())
                : array(numbers(names));
        return rows.select(ids().as("id"), point.as("features"), (group == null ? lit(0) : key(group)).as(GROUP));
    }

    private boolean isText() {
        return outline.separator().isPresent();
    }

    private DataType type(String name) {
        return rows.schema().apply(name).dataType();
    }

    /** Text ids become numbers only if all would be written back as they were typed. */
    private Column ids() {
        Column text = key(id);
        Column number = text.try_cast(DataTypes.LongType);
        return isText()
                        && type(id).equals(DataTypes.StringType)
                        && rows.where(not(number.cast(DataTypes.StringType).eqNullSafe(text)))
                                .isEmpty()
                ? number
                : text;
    }

    /** A column of ids or groups, in which different values must not be read as the same. */
    private Column key(String name) {
        Column cell = column(name);
        return isText() && type(name).equals(DataTypes.StringType)
                ? when(
                                cell.contains(UNREADABLE),
                                raise_error(concat(lit(path + " is not UTF-8, in column " + name + ": "), cell)))
                        .otherwise(cell)
                : cell;
    }

    private Column[] numbers(List<String> names) {
        boolean decimalComma = outline.separator().equals(Optional.of(';'))
                && !rows.where(concat_ws(
                                        "", names.stream().map(JobInput::column).toArray(Column[]::new))
                                .contains(","))
                        .isEmpty();
        boolean narrow = names.stream().allMatch(name -> type(name).equals(DataTypes.FloatType));
        return names.stream()
                .map(name -> {
                    Column cell = column(name);
                    // Spoils what the cast would misread: 1.234 among decimal commas, and Java's 12d or 12f.
                    Column number = (isText() ? translate(cell, decimalComma ? "dDfF.," : "dDfF", "?????.") : cell)
                            .try_cast(narrow ? DataTypes.FloatType : DataTypes.DoubleType);
                    Column problem = coalesce(
                            concat(lit("'"), cell.cast(DataTypes.StringType), lit("' is not a number")),
                            lit("the value is missing"));
                    Column row = coalesce(column(id).cast(DataTypes.StringType), lit("null"));
                    return coalesce(
                            number,
                            raise_error(concat(
                                    lit(path + ", the row with id "), row, lit(", column " + name + ": "), problem)));
                })
                .toArray(Column[]::new);
    }

    private static Column column(String name) {
        return col(QuotingUtils.quoteIdentifier(name));
    }

    private static Optional<String> find(Dataset<Row> rows, String name) {
        return Stream.of(rows.columns()).filter(name::equalsIgnoreCase).findFirst();
    }

    static String require(Dataset<Row> rows, String path, String name) {
        return find(rows, name).orElseThrow(() -> new IllegalArgumentException(path + " has no column '" + name + "'"));
    }

    /** Adds row numbers from 0. Spark reads the splits of one file in their order. */
    private static Dataset<Row> numbered(Dataset<Row> rows) {
        int width = rows.columns().length;
        JavaRDD<Row> numbered = rows.javaRDD()
                .zipWithIndex()
                .map(pair -> RowFactory.create(IntStream.rangeClosed(0, width)
                        .mapToObj(i -> i < width ? pair._1().get(i) : pair._2())
                        .toArray()));
        return rows.sparkSession().createDataFrame(numbered, rows.schema().add(ROW_NUMBER, DataTypes.LongType, false));
    }
}
