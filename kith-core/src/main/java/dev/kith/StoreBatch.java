package dev.kith;

import dev.kith.internal.attribute.RecordWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The steps of one {@link Store#change}. They are only noted here, and then take effect in their order, all or none. A
 * batch belongs to one thread.
 */
public final class StoreBatch {
    private final List<Consumer<ChangePlanner>> steps = new ArrayList<>();
    private boolean isFinished;

    StoreBatch() {}

    /** Adds a vector with no attributes, or replaces what the key has. */
    public StoreBatch put(String key, float[] vector) {
        return put(key, vector, Map.of());
    }

    /**
     * Adds a vector, or replaces the key's vector and all its attributes.
     *
     * @param attributes text, whole numbers, decimals, booleans, instants and lists of text; a null one is left out
     * @throws IllegalArgumentException if an attribute is of another type
     */
    public StoreBatch put(String key, float[] vector, Map<String, ?> attributes) {
        return put(key, new ChangePlanner.Floats(vector.clone()), attributes);
    }

    /** Like {@link #put(String, float[], Map)}. A store of floats turns to doubles if a value needs them. */
    public StoreBatch put(String key, double[] vector, Map<String, ?> attributes) {
        return put(key, new ChangePlanner.TableRow(Vectors.of(vector, vector.length).rows, 0), attributes);
    }

    /**
     * Puts each row of a table.
     *
     * @param keys the key of each row, by its number
     * @param attributes the attributes of each row
     */
    public StoreBatch putAll(Vectors rows, IntFunction<String> keys, IntFunction<Map<String, ?>> attributes) {
        for (int row = 0; row < rows.size(); row++) {
            put(keys.apply(row), new ChangePlanner.TableRow(rows.rows, row), attributes.apply(row));
        }
        return this;
    }

    /**
     * Puts rows that go by their ids, as those of a plain index do. The change fails if the store {@linkplain
     * Store#hasKeys has keys}.
     *
     * @throws IllegalArgumentException if there are more or fewer ids than rows
     */
    public StoreBatch putAll(Vectors rows, long[] ids, IntFunction<Map<String, ?>> attributes) {
        if (ids.length != rows.size()) {
            throw new IllegalArgumentException("there are " + rows.size() + " rows but " + ids.length + " ids");
        }
        for (int row = 0; row < ids.length; row++) {
            long id = ids[row];
            ChangePlanner.Source source = new ChangePlanner.TableRow(rows.rows, row);
            byte[] record = record(null, attributes.apply(row));
            add(planner -> planner.put(id, source, record));
        }
        return this;
    }

    /** Removes a key, if it exists. */
    public StoreBatch remove(String key) {
        Objects.requireNonNull(key, "key");
        return add(planner -> planner.remove(key));
    }

    /** Removes the rows that pass a filter, among them any that this batch has put so far. */
    public StoreBatch removeWhere(Filter filter) {
        return add(planner -> planner.removeWhere(filter.condition));
    }

    /** Removes every row. */
    public StoreBatch clear() {
        return add(ChangePlanner::clear);
    }

    static byte[] record(@Nullable String key, Map<String, ?> attributes) {
        RecordWriter record = new RecordWriter(key);
        attributes.forEach((name, value) -> {
            if (value instanceof Spelled spelled) {
                record.addSpelled(name, spelled.value(), spelled.text());
            } else {
                record.add(name, value);
            }
        });
        return record.bytes();
    }

    List<Consumer<ChangePlanner>> finish() {
        isFinished = true;
        return steps;
    }

    private StoreBatch put(String key, ChangePlanner.Source source, Map<String, ?> attributes) {
        byte[] record = record(Objects.requireNonNull(key, "key"), attributes);
        return add(planner -> planner.put(key, source, record));
    }

    private StoreBatch add(Consumer<ChangePlanner> step) {
        if (isFinished) {
            throw new IllegalStateException("a batch can be used only within its change");
        }
        steps.add(step);
        return this;
    }
}
