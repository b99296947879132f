package dev.kith.learn.table;

/**
 * Something that was guessed, merged or left out on the way from a table to a dataset.
 *
 * @param topic what it concerns
 * @param text one sentence, without its full stop
 */
public record DatasetNote(Topic topic, String text) {
    /** What a note concerns. */
    public enum Topic {
        /** The task, which was given or is beyond doubt. */
        TASK,

        /** Whole numbers were taken for classes. */
        GUESSED_CLASSES,

        /** Whole numbers that repeat were taken for a quantity. */
        GUESSED_QUANTITY,

        /** Several spellings were taken for one class or category. */
        SPELLINGS,

        /** A key that repeats keeps its rows in one fold. */
        GROUPS,

        /** Rows without a target were left out. */
        MISSING_TARGETS
    }
}
