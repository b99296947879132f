package dev.kith.spark;

import java.io.OutputStream;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.io.LZ4CompressionCodec;

/** Fails the first attempt of every task that writes a shuffle, in jobs that have the property {@link #ON}. */
public final class FlakyCodec extends LZ4CompressionCodec {
    static final String ON = "kith.test.flaky";
    static final Set<Integer> FAILED_STAGES = ConcurrentHashMap.newKeySet();

    public FlakyCodec(SparkConf conf) {
        super(conf);
    }

    static void failFirstAttempt() {
        TaskContext task = TaskContext.get();
        if (task != null && task.attemptNumber() == 0 && task.getLocalProperty(ON) != null) {
            FAILED_STAGES.add(task.stageId());
            throw new IllegalStateException("the first attempt fails");
        }
    }

    @Override
    public OutputStream compressedOutputStream(OutputStream out) {
        failFirstAttempt();
        return super.compressedOutputStream(out);
    }
}
