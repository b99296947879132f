package dev.kith;

import dev.kith.internal.attribute.RecordReader;
import java.util.Map;

/** What a store held under one key. It is immutable, and outlives the store. */
public final class StoreEntry {
    private final long id;
    private final byte[] record;
    private final double[] vector;

    StoreEntry(long id, byte[] record, double[] vector) {
        this.id = id;
        this.record = record;
        this.vector = vector;
    }

    /** The key, as it was given. A row that has none, as in a plain index, goes by its id. */
    public String key() {
        return RecordReader.key(record, id);
    }

    /** The row's id in the store's index. */
    public long id() {
        return id;
    }

    /** A copy of the vector, as floats. */
    public float[] vector() {
        float[] floats = new float[vector.length];
        for (int i = 0; i < floats.length; i++) {
            floats[i] = (float) vector[i];
        }
        return floats;
    }

    /** A copy of the vector, with nothing rounded. */
    public double[] doubleVector() {
        return vector.clone();
    }

    /** The attributes, each of the type that it was given in. Each call decodes them. */
    public Map<String, Object> attributes() {
        return RecordReader.attributes(record);
    }

    @Override
    public String toString() {
        return key() + " " + attributes();
    }
}
