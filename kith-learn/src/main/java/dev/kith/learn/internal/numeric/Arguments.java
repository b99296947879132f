package dev.kith.learn.internal.numeric;

/** Checks the numbers that builders are given. */
public final class Arguments {
    private Arguments() {}

    public static int atLeast(int least, String name, int value) {
        if (value < least) {
            throw new IllegalArgumentException(name + " must be at least " + least + ", not " + value);
        }
        return value;
    }
}
