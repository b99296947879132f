package dev.kith.learn.internal.train;

/**
 * What {@link dev.kith.learn.Folds} asks for.
 *
 * @param keepsCopies whether copies of a row stay in one fold
 */
public record FoldRule(int count, boolean shuffled, boolean stratified, boolean keepsCopies) {
    public static final FoldRule DEFAULT = new FoldRule(5, true, true, true);

    private static final int MIN_NESTED = 3;
    public static final int MAX_NESTED = 10;

    /** The folds of a nested validation, which needs three, and whose cost grows with the square of their number. */
    public FoldRule forNesting() {
        return count >= MIN_NESTED && count <= MAX_NESTED
                ? this
                : new FoldRule(DEFAULT.count, shuffled, stratified, keepsCopies);
    }
}
