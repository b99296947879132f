package dev.kith.learn.diagnose;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * By how much one thing does better than another on the same rows.
 *
 * @param mean the mean of the rows' differences
 * @param standardError the standard error of that mean
 */
public record Gain(double mean, double standardError) {
    static Gain of(double[] merits, double[] rivals) {
        double[] gains = IntStream.range(0, merits.length)
                .mapToDouble(i -> merits[i] - rivals[i])
                .toArray();
        double mean = Arrays.stream(gains).average().orElse(0);
        double squares =
                Arrays.stream(gains).map(gain -> (gain - mean) * (gain - mean)).sum();
        return new Gain(mean, gains.length < 2 ? 1 : Math.sqrt(squares / (gains.length - 1) / gains.length));
    }

    boolean exceeds(double standardErrors) {
        return mean > standardErrors * standardError;
    }
}
