package dev.kith.benchmarks.frame;

/** One group of measurements. It prints its tables, and throws if Kith's answers and a peer's disagree. */
public interface Suite {
    void run(Bench bench) throws Exception;
}
