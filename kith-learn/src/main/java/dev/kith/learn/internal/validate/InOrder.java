package dev.kith.learn.internal.validate;

import java.util.HashMap;
import java.util.Map;

/** Runs actions one at a time in the order of their numbers from 0, in whatever order threads submit them. */
final class InOrder {
    private final Map<Integer, Runnable> waiting = new HashMap<>();
    private int next;

    synchronized void submit(int number, Runnable action) {
        waiting.put(number, action);
        for (Runnable due = waiting.remove(next); due != null; due = waiting.remove(++next)) {
            due.run();
        }
    }
}
