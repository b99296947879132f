package dev.kith.io.note;

/**
 * Something that a reader guessed or left out.
 *
 * @param topic what it concerns
 * @param text a clause such as "read as windows-1250"
 */
public record ReadNote(Topic topic, String text) {
    /** What a note concerns. */
    public enum Topic {
        /** The encoding was detected, and is not UTF-8. */
        ENCODING,
        /** The first row could be a header or data. */
        HEADER,
        /** Lines above the table were left out. */
        TITLE,
        /** One of several arrays or sheets was chosen. */
        ARRAY,
        /** The keys of a JSON object were taken as rows, or as columns. */
        ORIENT,
        /** Anything else that was left out or assumed, such as comments or a line of totals. */
        OTHER
    }
}
