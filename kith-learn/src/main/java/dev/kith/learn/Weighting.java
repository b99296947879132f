package dev.kith.learn;

import java.util.Locale;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/** How much say a neighbour has, given its distance. */
public final class Weighting {
    /** Every neighbour has the same say. */
    public static final Weighting UNIFORM = new Weighting("uniform", (_, _) -> 1);

    /** One over the distance. Neighbours at distance 0 share all the weight. */
    public static final Weighting DISTANCE = new Weighting("distance", Weighting::inverse);

    /** A Gaussian kernel: e to the minus the squared distance. {@link Scaling#LEARNED} sets the unit to suit it. */
    public static final Weighting GAUSSIAN =
            new Weighting("gaussian", (distance, nearest) -> Math.exp((nearest - distance) * (nearest + distance)));

    private final String name;
    private final DoubleBinaryOperator function;

    private Weighting(String name, DoubleBinaryOperator function) {
        this.name = name;
        this.function = function;
    }

    /** Your own function from a distance to a finite weight of 0 or more. A model that uses one cannot be saved. */
    public static Weighting custom(String name, DoubleUnaryOperator weightOfDistance) {
        return new Weighting(name, (distance, _) -> {
            double weight = weightOfDistance.applyAsDouble(distance);
            if (!isWeight(weight)) {
                throw new IllegalArgumentException(name + " gave the weight " + weight + " at distance " + distance
                        + ", but a weight must be finite and at least 0");
            }
            return weight;
        });
    }

    /** Reads {@code uniform}, {@code distance} or {@code gaussian}, in any letter case. */
    public static Weighting parse(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "uniform" -> UNIFORM;
            case "distance" -> DISTANCE;
            case "gaussian" -> GAUSSIAN;
            default ->
                throw new IllegalArgumentException(
                        "there are no weights '" + text + "'; choose uniform, distance or gaussian");
        };
    }

    /** Whether a number can be a weight: finite, and at least 0. */
    public static boolean isWeight(double weight) {
        return weight >= 0 && weight < Double.POSITIVE_INFINITY;
    }

    /** Whether this is a user's own function. */
    public boolean isCustom() {
        return !equals(UNIFORM) && !equals(DISTANCE) && !equals(GAUSSIAN);
    }

    /** The name, which {@link #parse} reads back unless the weighting is custom. */
    @Override
    public String toString() {
        return name;
    }

    /** The weight of a neighbour, relative to the others in a neighbourhood whose least distance is {@code nearest}. */
    public double weight(double distance, double nearest) {
        return function.applyAsDouble(distance, nearest);
    }

    /** Scaled so that the nearest weighs 1, which neither overflows at tiny distances nor divides by zero. */
    private static double inverse(double distance, double nearest) {
        if (nearest < 0) {
            throw new IllegalArgumentException("distance weights need distances of at least 0, not " + nearest);
        }
        return distance == nearest ? 1 : nearest / distance;
    }
}
