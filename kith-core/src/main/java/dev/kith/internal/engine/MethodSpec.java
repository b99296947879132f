package dev.kith.internal.engine;

import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The name of a method and its whole-number settings, written as in {@code hnsw:degree=32}. */
public record MethodSpec(String name, SortedMap<String, Integer> settings) {
    public MethodSpec {
        settings = Collections.unmodifiableSortedMap(new TreeMap<>(settings));
    }

    public static MethodSpec of(String name) {
        return new MethodSpec(name, new TreeMap<>());
    }

    /** Reads the syntax alone. A setting may also be {@code true} or {@code false}, which stand for 1 and 0. */
    public static MethodSpec parse(String text) {
        String[] parts = text.strip().toLowerCase(Locale.ROOT).split("\\s*[:,]\\s*", -1);
        MethodSpec spec = of(parts[0].replace('_', '-'));
        for (int i = 1; i < parts.length; i++) {
            String[] pair = parts[i].split("\\s*=\\s*", -1);
            if (pair.length != 2 || !pair[1].matches("-?\\d{1,9}|true|false")) {
                throw new IllegalArgumentException(
                        "the setting '" + parts[i] + "' of " + spec.name + " is not of the form name=whole number");
            }
            spec = spec.with(
                    pair[0],
                    switch (pair[1]) {
                        case "true" -> 1;
                        case "false" -> 0;
                        default -> Integer.parseInt(pair[1]);
                    });
        }
        return spec;
    }

    public MethodSpec with(String setting, int value) {
        SortedMap<String, Integer> changed = new TreeMap<>(settings);
        changed.put(setting, value);
        return new MethodSpec(name, changed);
    }

    public int get(String setting, int fallback) {
        return settings.getOrDefault(setting, fallback);
    }

    @Override
    public String toString() {
        return settings.isEmpty()
                ? name
                : settings.entrySet().stream()
                        .map(Map.Entry::toString)
                        .collect(Collectors.joining(",", name + ":", ""));
    }
}
