package dev.kith.spark;

import org.apache.spark.sql.SparkSession;

/** The one session of the tests, on loopback. A task may fail once. */
public final class LocalSpark {
    public static final SparkSession SPARK = SparkSession.builder()
            .master("local[2,2]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.network.timeout", "1h")
            .config("spark.sql.shuffle.partitions", 2)
            .config("spark.sql.warehouse.dir", "target/warehouse")
            .config("spark.io.compression.codec", FlakyCodec.class.getName())
            .getOrCreate();

    private LocalSpark() {}
}
