package dev.kith.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.monotonically_increasing_id;

import dev.kith.spark.internal.block.InternalRows;
import dev.kith.spark.internal.block.JoinSide;
import dev.kith.spark.internal.block.LazyIterators;
import dev.kith.spark.internal.block.RowBlock;
import dev.kith.spark.internal.block.RowPacker;
import dev.kith.spark.internal.block.SourceColumns;
import dev.kith.spark.internal.plan.BroadcastSide;
import dev.kith.spark.internal.plan.JoinBudget;
import dev.kith.spark.internal.plan.PreparedJoin;
import dev.kith.spark.internal.search.JoinSpec;
import dev.kith.spark.internal.search.QueryAnswer;
import dev.kith.spark.internal.search.ShardSearch;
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
record ModelTransform(KnnParams<?> model, TrainingRows training, PredictionRule rule) {
    private static final String KEY = "kith_key";

    /** A batch holds the features packed, as read, and among the row's own columns. */
    private static final int BATCH_BYTES = 3 * ShardSearch.BATCH_BYTES;

    Dataset<Row> addTo(Dataset<Row> data) {
        JoinBudget budget =
                JoinBudget.of(data.sparkSession().sparkContext(), (long) model.getOrDefault(model.blockBytes()), 0);
        Dataset<Row> result =
                training.side().bytes() <= budget.blockBytes() ? inPlace(data, budget) : byJoin(data, budget);
        for (MlStages.Output output : MlStages.outputs(model)) {
            result = result.withColumn(output.name(), col(output.source()));
        }
        return result.drop(PredictionRule.SCHEMA.fieldNames());
    }

    /** A model that fits on an executor goes to the rows, which stay in their partitions and their order. */
    private Dataset<Row> inPlace(Dataset<Row> data, JoinBudget budget) {
        SourceColumns source = source(data, monotonically_increasing_id());
        JoinSpec asked = MlStages.spec(model);
        JoinSpec spec = asked.calibratedOn(() -> JoinSide.read(source, asked.metric(), training.side()));
        RowPacker packer = training.side().packer(source, spec.metric());
        BroadcastSide broadcast = training.broadcast();
        PredictionRule rule = this.rule;
        int cores = budget.executorCores();
        Dataset<Row> input = source.select(col("*"));
        JavaRDD<InternalRow> rows = InternalRows.rows(input)
                .map(InternalRow::copy)
                .mapPartitions(part -> {
                    int packedBytes = packer.shape().rowBytes();
                    Iterator<List<InternalRow>> batches = LazyIterators.runs(
                            part,
                            row -> packedBytes + (row instanceof UnsafeRow unsafe ? unsafe.getSizeInBytes() : 0),
                            BATCH_BYTES);
                    ShardSearch search = broadcast.search(spec, Long.MAX_VALUE, cores);
                    Function<QueryAnswer, InternalRow> predict = rule.forTask();
                    return LazyIterators.flatMap(
                            batches,
                            batch -> LazyIterators.map(
                                    search.hits(pack(batch, packer)),
                                    hit -> new JoinedRow(batch.get(hit.row()), predict.apply(hit.answer()))));
                });
        StructType schema = new StructType(ArrayUtils.addAll(input.schema().fields(), PredictionRule.SCHEMA.fields()));
        return InternalRows.of(data.sparkSession(), rows, schema).drop(SourceColumns.COLUMNS.toArray(String[]::new));
    }

    /** A larger model is the stored side of a join, whose answers find their rows again by a key. */
    private Dataset<Row> byJoin(Dataset<Row> data, JoinBudget budget) {
        JoinSpec spec = MlStages.spec(model);
        PredictionRule rule = this.rule;
        Dataset<Row> keyed =
                InternalRows.kept(InternalRows.numbered(data, KEY, MlStages.column(model, model.featuresCol())));
        JoinSide queries = JoinSide.read(source(keyed, col(KEY)), spec.metric(), training.side());
        JavaRDD<InternalRow> predictions = new JoinPlanner(
                        new PreparedJoin(queries, training.side(), spec.calibratedOn(() -> queries), budget))
                .run(Plan.AUTO)
                .mapPartitions(answers -> LazyIterators.map(answers, rule.forTask()));
        return keyed.join(
                        InternalRows.of(data.sparkSession(), predictions, PredictionRule.SCHEMA),
                        col(KEY).equalTo(col(PredictionRule.QUERY)))
                .drop(KEY);
    }

    private SourceColumns source(Dataset<Row> data, Column key) {
        Column features = MlStages.column(model, model.featuresCol());
        return List.of(data.columns()).contains(model.getOrDefault(model.idCol()))
                ? new SourceColumns(
                        data, "row with id", key, MlStages.column(model, model.idCol()), features, null, null)
                : new SourceColumns(data, TrainingSet.UNNAMED, key, key, features, null, null);
    }

    private static RowBlock pack(List<InternalRow> rows, RowPacker packer) {
        byte[] bytes = new byte[rows.size() * packer.shape().rowBytes()];
        ByteBuffer packed = RowBlock.reader(bytes);
        rows.forEach(row -> packer.pack(row, packed));
        return new RowBlock(packer.shape(), bytes);
    }
}
