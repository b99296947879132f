package dev.kith.learn;

import java.io.Serial;
import java.util.List;

/**
 * A score was asked for, and a feature restates the target, so the score would be perfect and say nothing. Leave the
 * feature out or, if new rows will have it before their target is known, name it in {@link Learner#keep}.
 */
public final class TargetCopyException extends IllegalArgumentException {
    @Serial
    private static final long serialVersionUID = 1;

    private final String[] features;

    TargetCopyException(List<String> features) {
        super(describe(features));
        this.features = features.toArray(String[]::new);
    }

    /** The names of the features that restate the target. */
    public List<String> features() {
        return List.of(features);
    }

    static String describe(List<String> features) {
        return "the feature '" + String.join("' and the feature '", features)
                + (features.size() == 1 ? "' is" : "' are each")
                + " a copy of the target, so any score would be perfect; leave it out or, if new rows will have it,"
                + " name it in Learner.keep";
    }
}
