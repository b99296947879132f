package dev.kith.benchmarks.frame;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.Map;

/** Named numbers from a peer, written as one {@code name=value} a line. */
public final class Figures {
    private final Map<String, Double> values = new LinkedHashMap<>();

    public static Figures parse(String text) {
        Figures figures = new Figures();
        text.lines().forEach(line -> {
            int equals = line.lastIndexOf('=');
            if (equals < 0) {
                throw new IllegalArgumentException("a peer printed '" + line + "' in place of name=value");
            }
            figures.put(line.substring(0, equals), Double.parseDouble(line.substring(equals + 1)));
        });
        return figures;
    }

    /** Throws unless Kith's figure and a peer's are equal to within a relative tolerance. */
    public static void checkAgreement(String what, double kith, double peer, double tolerance) {
        if (!(Math.abs(kith - peer) <= tolerance * Math.abs(peer))) {
            throw new IllegalStateException(what + " is " + kith + " from Kith, but " + peer + " from the peer");
        }
    }

    public Figures put(String name, double value) {
        values.put(name, value);
        return this;
    }

    public boolean has(String name) {
        return values.containsKey(name);
    }

    public double get(String name) {
        Double value = values.get(name);
        if (value == null) {
            throw new IllegalArgumentException("the peer gave no '" + name + "'; run it again without --reuse-peers");
        }
        return value;
    }

    @Override
    public String toString() {
        return values.entrySet().stream().map(entry -> entry + "\n").collect(joining());
    }
}
