package dev.kith.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.monotonically_increasing_id;

import dev.kith.spark.block.Block;
import dev.kith.spark.block.Frames;
import dev.kith.spark.block.Lazily;
import dev.kith.spark.block.Packer;
import dev.kith.spark.block.Side;
import dev.kith.spark.block.Source;
import dev.kith.spark.plan.Budget;
import dev.kith.spark.plan.Join;
import dev.kith.spark.plan.Replica;
import dev.kith.spark.search.Answer;
import dev.kith.spark.search.Ask;
import dev.kith.spark.search.Search;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;

/** Adds a model's predictions to a DataFrame. */
record Predictions(KnnParams<?> model, Training training, Verdict verdict) {
    private static final String KEY = "kith_key";

    /** A batch holds the features packed, as read, and among the row's own columns. */
    private static final int BATCH_BYTES = 3 * Search.BATCH_BYTES;

    Dataset<Row> addTo(Dataset<Row> data) {
        Budget budget = Budget.of(data.sparkSession().sparkContext(), (long) model.getOrDefault(model.blockBytes()), 0);
        Dataset<Row> result =
                training.side().bytes() <= budget.blockBytes() ? inPlace(data, budget) : byJoin(data, budget);
        for (Stages.Output output : Stages.outputs(model)) {
            result = result.withColumn(output.name(), col(output.source()));
        }
        return result.drop(Verdict.SCHEMA.fieldNames());
    }

    /** A model that fits on an executor goes to the rows, which stay in their partitions and their order. */
    private Dataset<Row> inPlace(Dataset<Row> data, Budget budget) {
        Ask ask = Stages.ask(model);
        Source source = source(data, monotonically_increasing_id());
        Packer packer = training.side().packer(source, ask.metric());
        Replica replica = training.replica();
        Verdict verdict = this.verdict;
        int cores = budget.executorCores();
        Dataset<Row> input = source.select(col("*"));
        JavaRDD<InternalRow> rows = Frames.rows(input).map(InternalRow::copy).mapPartitions(part -> {
            int packedBytes = packer.shape().rowBytes();
            Iterator<List<InternalRow>> batches = Lazily.runs(
                    part,
                    row -> packedBytes + (row instanceof UnsafeRow unsafe ? unsafe.getSizeInBytes() : 0),
                    BATCH_BYTES);
            Search search = replica.search(ask, Long.MAX_VALUE, cores);
            Function<Answer, InternalRow> rule = verdict.rule();
            return Lazily.flatMap(
                    batches,
                    batch -> Lazily.map(
                            search.hits(pack(batch, packer)),
                            hit -> new JoinedRow(batch.get(hit.row()), rule.apply(hit.answer()))));
        });
        StructType schema = new StructType(ArrayUtils.addAll(input.schema().fields(), Verdict.SCHEMA.fields()));
        return Frames.of(data.sparkSession(), rows, schema).drop(Source.COLUMNS.toArray(String[]::new));
    }

    /** A larger model is the stored side of a join, whose answers find their rows again by a key. */
    private Dataset<Row> byJoin(Dataset<Row> data, Budget budget) {
        Ask ask = Stages.ask(model);
        Verdict verdict = this.verdict;
        Dataset<Row> keyed = Frames.kept(Frames.numbered(data, KEY, Stages.column(model, model.featuresCol())));
        Side queries = Side.read(source(keyed, col(KEY)), ask.metric(), training.side());
        JavaRDD<InternalRow> verdicts = new Planner(new Join(queries, training.side(), ask, budget))
                .run(Plan.AUTO)
                .mapPartitions(answers -> Lazily.map(answers, verdict.rule()));
        return keyed.join(
                        Frames.of(data.sparkSession(), verdicts, Verdict.SCHEMA), col(KEY).equalTo(col(Verdict.QUERY)))
                .drop(KEY);
    }

    private Source source(Dataset<Row> data, Column key) {
        Column features = Stages.column(model, model.featuresCol());
        return List.of(data.columns()).contains(model.getOrDefault(model.idCol()))
                ? new Source(data, "row with id", key, Stages.column(model, model.idCol()), features, null, null)
                : new Source(data, Lesson.UNNAMED, key, key, features, null, null);
    }

    private static Block pack(List<InternalRow> rows, Packer packer) {
        byte[] bytes = new byte[rows.size() * packer.shape().rowBytes()];
        ByteBuffer packed = Block.reader(bytes);
        rows.forEach(row -> packer.pack(row, packed));
        return new Block(packer.shape(), bytes);
    }
}
