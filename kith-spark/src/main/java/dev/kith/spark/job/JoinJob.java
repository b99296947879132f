package dev.kith.spark.job;

import dev.kith.Metric;
import dev.kith.io.DataException;
import dev.kith.spark.NeighborJoin;
import dev.kith.spark.Plan;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The main class of the jar. */
@Command(
        name = "spark-submit kith-spark.jar",
        sortOptions = false,
        description = "Writes each query's neighbours as Parquet, with the columns query, rank, id and distance.")
public final class JoinJob implements Callable<Integer> {
    private static final int DEFAULT_K = 10;

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "DATA", description = "The stored rows: a Parquet or CSV file, or a folder of them.")
    private String data;

    @Option(
            names = "--queries",
            paramLabel = "PATH",
            description = "Without it, each row's neighbours among the others.")
    private @Nullable String queries;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FOLDER",
            required = true,
            description = "It must not exist yet.")
    private String output = "";

    @Option(
            names = "-k",
            paramLabel = "N",
            description = "The most neighbours (default: " + DEFAULT_K + ", or all in a radius).")
    private @Nullable Integer k;

    @Option(names = "--radius", paramLabel = "R", description = "Only neighbours at or within this distance.")
    private @Nullable Double radius;

    @Option(
            names = "--metric",
            paramLabel = "M",
            description = "Default: euclidean, or haversine for latitude and longitude.")
    private @Nullable String metric;

    @Option(
            names = "--recall",
            paramLabel = "R",
            description = "The share of the true neighbours to find (default: all).")
    private double recall = 1;

    @Option(names = "--id", paramLabel = "COLUMN", description = "Default: id.")
    private @Nullable String id;

    @Option(
            names = "--columns",
            paramLabel = "COLUMN",
            split = ",",
            description = "The features: numeric columns, or one of arrays or vectors.")
    private List<String> columns = List.of();

    @Option(names = "--group", paramLabel = "COLUMN", description = "Confines neighbours to the query's group.")
    private @Nullable String group;

    @Option(names = "--header", negatable = true, description = "Whether the first line of CSV names the columns.")
    private @Nullable Boolean header;

    @Option(names = "--plan", paramLabel = "PLAN", description = "One of ${COMPLETION-CANDIDATES}.")
    private Plan plan = Plan.AUTO;

    @Option(names = "--block-bytes", paramLabel = "N", description = "The bytes of stored rows that one task holds.")
    private @Nullable Long blockBytes;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    /** Exits with 0, with 1 for bad data, or with 2 for a wrong call. */
    public static void main(String[] args) {
        int status = command().execute(args);
        SparkSession.getActiveSession().foreach(spark -> {
            spark.stop();
            return spark;
        });
        // In YARN's cluster mode any call of exit counts as a failure.
        if (status != 0) {
            System.exit(status);
        }
    }

    static CommandLine command() {
        return new CommandLine(new JoinJob())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, _) -> {
                    command.getErr().println("kith: " + describe(failure));
                    return 1;
                });
    }

    @Override
    public Integer call() throws IOException {
        NeighborJoin join = join();
        SparkSession spark = SparkSession.builder().appName("kith").getOrCreate();
        Path folder = new Path(output);
        if (folder.getFileSystem(spark.sparkContext().hadoopConfiguration()).exists(folder)) {
            throw new IllegalArgumentException(output + " exists already");
        }
        JobInput stored = JobInput.read(spark, data, id, group, header);
        JobFeatures chosen = JobFeatures.choose(stored, columns, metric == null ? null : Metric.parse(metric));
        List<String> features = chosen.names();
        join.metric(chosen.metric());
        PrintWriter notes = spec.commandLine().getErr();
        notes.println("kith: the features are " + String.join(", ", features));
        if (metric == null && chosen.metric().equals(Metric.HAVERSINE)) {
            notes.println("kith: using haversine, so distances are metres (or set --metric)");
        }
        notes.flush();
        Dataset<Row> rows = stored.select(features);
        Dataset<Row> pairs = queries == null
                ? join.selfJoin(rows)
                : join.join(JobInput.read(spark, queries, id, group, header).select(features), rows);
        pairs.write().parquet(output);
        return 0;
    }

    private NeighborJoin join() {
        try {
            NeighborJoin join = radius == null ? NeighborJoin.nearest(DEFAULT_K) : NeighborJoin.within(radius);
            if (k != null) {
                join.limit(k);
            }
            if (group != null) {
                join.group(JobInput.GROUP);
            }
            if (blockBytes != null) {
                join.blockBytes(blockBytes);
            }
            if (metric != null) {
                join.metric(Metric.parse(metric));
            }
            return join.targetRecall(recall).plan(plan);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
    }

    /** Spark has logged the stack of a failed task, so the last word is the cause alone. */
    private static String describe(Exception failure) {
        Throwable cause = ExceptionUtils.getRootCause(failure);
        String message = cause.getMessage() == null ? cause.toString() : cause.getMessage();
        if (cause instanceof DataException fault && fault.remedy().isPresent()) {
            return switch (fault.remedy().get()) {
                case COLUMNS, COORDINATES -> fault.problem() + "; choose with --columns";
                default -> fault.problem();
            };
        }
        return cause instanceof SparkThrowable spark
                ? spark.getMessageParameters().getOrDefault("errorMessage", message)
                : message;
    }
}
