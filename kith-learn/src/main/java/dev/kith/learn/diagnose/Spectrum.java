package dev.kith.learn.diagnose;

import dev.kith.internal.exec.Workers;
import dev.kith.learn.internal.numeric.PrincipalComponents;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;

/**
 * How the variance is spread over the principal components.
 *
 * @param shares the share in each of the leading components, of which there are at most 64
 * @param forHalf the components that hold half of the variance, or empty if the leading ones do not
 * @param forNineTenths the same for 90% of the variance
 */
public record Spectrum(List<Double> shares, OptionalInt forHalf, OptionalInt forNineTenths) {
    private static final int LEADING = 64;

    static Spectrum measure(DistinctSample sample, long seed, Workers workers) {
        PrincipalComponents components = PrincipalComponents.of(sample.rows(), LEADING, seed, workers);
        return new Spectrum(
                Arrays.stream(components.shares()).boxed().toList(), components.holding(0.5), components.holding(0.9));
    }
}
