package dev.kith.learn.table;

/** Whether a target is a class or a quantity. */
public enum Task {
    /** The target is a class. */
    CLASSIFY,

    /** The target is a quantity. */
    REGRESS
}
