package dev.kith.learn.internal.vote;

import dev.kith.learn.Labels;

/** Of two classes, {@code label} wins if its probability is at least {@code probability}. */
public record Threshold(int label, double probability) {
    /** The threshold for one of some classes. */
    public static Threshold of(Labels<?> labels, Object label, double probability) {
        if (labels.classes().size() != 2) {
            throw new IllegalArgumentException(
                    "a threshold needs two classes, not " + labels.classes().size());
        }
        if (!labels.classes().contains(label)) {
            throw new IllegalArgumentException(
                    "there is no class '" + label + "'; the classes are " + labels.classes());
        }
        if (!(probability >= 0 && probability <= 1)) {
            throw new IllegalArgumentException("a threshold must be from 0 to 1, not " + probability);
        }
        return new Threshold(labels.classes().indexOf(label), probability);
    }

    int decide(VoteCounter shares) {
        return shares.share(label) >= probability ? label : 1 - label;
    }
}
