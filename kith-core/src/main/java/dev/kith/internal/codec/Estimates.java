package dev.kith.internal.codec;

/** The estimated squared distances from one query to consecutive rows of a list. A {@link ListScorer} reuses it. */
public final class Estimates {
    /** The most rows at a time. */
    public static final int CAPACITY = 512;

    /** None is negative. Up to {@link #count}, a place without a row holds infinity. */
    public final float[] squares = new float[CAPACITY];

    /** A multiple of 16. */
    public int count;

    public int firstPosition;

    /** The standard deviation of an estimated distance. */
    public float noise;

    /** How much too large an estimated square is on average. */
    public float bias;

    /** The modelled time of making them. */
    public double nanos;
}
