package dev.kith;

import dev.kith.internal.attribute.RecordReader;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One result of a store's search. It is immutable, and outlives the store. */
public final class Hit {
    private final long id;
    private final double distance;
    private final byte[] record;

    Hit(long id, double distance, byte[] record) {
        this.id = id;
        this.distance = distance;
        this.record = record;
    }

    /** The key, as it was given. A row that has none, as in a plain index, goes by its id. */
    public String key() {
        return RecordReader.key(record, id);
    }

    /** The true distance from the query. */
    public double distance() {
        return distance;
    }

    /** The attributes, each of the type that it was given in. Each call decodes them. */
    public Map<String, Object> attributes() {
        return RecordReader.attributes(record);
    }

    /** The row's id, which breaks ties. A new key gets the next id, and keeps it until it is removed. */
    public long id() {
        return id;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Hit hit
                && id == hit.id
                && Double.compare(distance, hit.distance) == 0
                && Arrays.equals(record, hit.record);
    }

    @Override
    public int hashCode() {
        return Objects.hash(id, distance);
    }

    @Override
    public String toString() {
        return key() + " at " + distance;
    }
}
