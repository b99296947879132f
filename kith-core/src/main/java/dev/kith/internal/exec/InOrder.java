package dev.kith.internal.exec;

import java.util.HashMap;
import java.util.Map;

/** Runs actions one at a time in the order of their numbers from 0, in whatever order threads submit them. */
public final class InOrder {
    private final Map<Integer, Runnable> waiting = new HashMap<>();
    private int next;

    public synchronized void submit(int number, Runnable action) {
        waiting.put(number, action);
        for (Runnable due = waiting.remove(next); due != null; due = waiting.remove(++next)) {
            due.run();
        }
    }
}
