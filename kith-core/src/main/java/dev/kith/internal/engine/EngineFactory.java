package dev.kith.internal.engine;

import dev.kith.internal.metric.Distance;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.util.List;

/** A method as users name it: what it accepts, and how its engines are built and opened. */
public abstract class EngineFactory {
    private final String name;
    private final Accuracy accuracy;
    private final List<Setting> settings;

    /** Whether a method always finds the true neighbours. */
    public enum Accuracy {
        EXACT,
        APPROXIMATE
    }

    /** A setting and the values that it may have. */
    public record Setting(String name, int least, int most) {}

    protected EngineFactory(String name, Accuracy accuracy, Setting... settings) {
        this.name = name;
        this.accuracy = accuracy;
        this.settings = List.of(settings);
    }

    public abstract boolean supports(Distance distance);

    /** Builds over at least one row. The result does not depend on the number of threads. */
    public abstract Engine build(Rows rows, BuildContext context);

    /** Opens what {@link Engine#save} wrote, copying nothing large. */
    public abstract Engine open(Sections sections, Distance distance, MethodSpec spec);

    /** Whether the sections are in a layout of an earlier release, from whose {@code rows} the engine is built anew. */
    public boolean mustRebuild(Sections sections) {
        return false;
    }

    /** How many rows must equal a typical one for a {@link DistinctEngine} to pay. An exact search only scores each. */
    public double minCopies(Distance distance) {
        return isExact() ? DistinctEngine.MIN_COPIES_IF_EXACT : DistinctEngine.MIN_COPIES_IF_APPROXIMATE;
    }

    public final String name() {
        return name;
    }

    public final boolean isExact() {
        return accuracy == Accuracy.EXACT;
    }

    /** Refuses a setting that this method does not have, or a value out of its range. */
    public void check(MethodSpec spec) {
        spec.settings().forEach((key, value) -> {
            Setting setting = settings.stream()
                    .filter(candidate -> candidate.name.equals(key))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException(name + " has no setting '" + key + "'; it has "
                            + (settings.isEmpty()
                                    ? "none"
                                    : String.join(
                                            ", ",
                                            settings.stream().map(Setting::name).toList()))));
            if (value < setting.least || value > setting.most) {
                throw new IllegalArgumentException("the setting " + key + " of " + name + " must be from "
                        + setting.least + " to " + setting.most + ", not " + value);
            }
        });
    }
}
