package dev.kith.learn;

/** What is to be predicted for each row: a class, or one or more numbers. */
public sealed interface Targets permits Labels, Values {
    /** The number of rows. */
    int size();

    /** Whether a row has no target, and so takes no part in learning. */
    boolean isMissing(int row);

    /** The targets of the listed rows, in that order. Classes keep their numbers. */
    Targets select(int... rows);
}
