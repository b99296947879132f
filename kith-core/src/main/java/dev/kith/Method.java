package dev.kith;

import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.plan.Engines;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A way to find neighbours, with its settings. Settings that are not given are taken from the data. */
public final class Method {
    final MethodSpec spec;

    Method(MethodSpec spec) {
        Engines.factory(spec);
        this.spec = spec;
    }

    /** Reads a name with optional settings, such as {@code kd-tree} or {@code hnsw:degree=32}. */
    public static Method parse(String text) {
        return new Method(MethodSpec.parse(text));
    }

    /** Whichever method suits the data. It is exact unless a recall target is set. */
    public static Method auto() {
        return new Method(MethodSpec.of("auto"));
    }

    /** Exact: considers every row. For many dimensions, and for any distance. */
    public static Method scan() {
        return new Method(MethodSpec.of("scan"));
    }

    /** Exact: nested boxes. For few dimensions. */
    public static Method kdTree() {
        return new Method(MethodSpec.of("kd-tree"));
    }

    /** Exact: nested balls. For data near a surface of few dimensions, and for your own metric. */
    public static Method ballTree() {
        return new Method(MethodSpec.of("ball-tree"));
    }

    /** Approximate: a layered graph of neighbours. */
    public static Method hnsw() {
        return new Method(MethodSpec.of("hnsw"));
    }

    /** Approximate: k-means partitions, of which the nearest are scanned. */
    public static Method ivf() {
        return new Method(MethodSpec.of("ivf"));
    }

    /** Approximate: product quantization over k-means partitions, for the least memory. */
    public static Method pq() {
        return new Method(MethodSpec.of("pq"));
    }

    /** Approximate: locality-sensitive hashing. */
    public static Method lsh() {
        return new Method(MethodSpec.of("lsh"));
    }

    /** This method with one setting changed, as in {@code Method.hnsw().with("degree", 32)}. */
    public Method with(String setting, int value) {
        return new Method(spec.with(setting, value));
    }

    /** The name without the settings. */
    public String name() {
        return spec.name();
    }

    /** The settings that are given. */
    public Map<String, Integer> settings() {
        return spec.settings();
    }

    /** Whether this method always finds the true neighbours. */
    public boolean isExact() {
        return Engines.factory(spec).isExact();
    }

    /** Whether this method can search by the metric. */
    public boolean supports(Metric metric) {
        return Engines.factory(spec).supports(metric.distance);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Method method && spec.equals(method.spec);
    }

    @Override
    public int hashCode() {
        return spec.hashCode();
    }

    /** The text that {@link #parse} reads back. */
    @Override
    public String toString() {
        return spec.toString();
    }
}
