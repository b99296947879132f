package dev.kith.internal.lsh;

import java.util.Arrays;

/**
 * Lists the buckets of all tables from the most promising on, by the multi-probe scheme of Lv and others (2007).
 *
 * <p>A step crosses one wall of the query's bucket, and costs the squared distance to that wall. A bucket is a set of
 * steps. With a table's steps in order of cost, every set arises once from a cheaper one: by moving its last step one
 * on, or by adding the step after it. The rare set that crosses both walls of a cell only repeats a bucket.
 */
final class ProbeSequence {
    private static final int NO_STEP = -1;

    private final HashFunctions functions;
    private final int steps;
    private final float[] stepCosts;
    private final long[] stepShifts;

    // The sets made so far.
    private int[] tables = new int[0];
    private int[] lastSteps = new int[0];
    private long[] keys = new long[0];
    private int made;

    /** A binary heap of the sets not yet listed, each as the bits of its cost above its number. */
    private long[] heap = new long[0];

    private int waiting;
    private int current;
    private float cost;

    ProbeSequence(HashFunctions functions) {
        this.functions = functions;
        this.steps = functions.isAngular ? functions.hashes : 2 * functions.hashes;
        this.stepCosts = new float[functions.tables * steps];
        this.stepShifts = new long[stepCosts.length];
    }

    /** Starts at the query's own bucket in each table. */
    void start(double[] positions) {
        made = 0;
        waiting = 0;
        for (int table = 0; table < functions.tables; table++) {
            int first = table * steps;
            int end = first;
            for (int line = table * functions.hashes; line < (table + 1) * functions.hashes; line++) {
                double position = positions[line];
                long weight = functions.weight(line);
                if (functions.isAngular) {
                    insertStep(first, end++, position, position < 0 ? weight : -weight);
                } else {
                    double inside = position - Math.floor(position);
                    insertStep(first, end++, inside, -weight);
                    insertStep(first, end++, 1 - inside, weight);
                }
            }
            push(table, NO_STEP, functions.key(positions, table), 0);
        }
    }

    /** Moves to the next bucket, if one is left. */
    boolean advance() {
        if (waiting == 0) {
            return false;
        }
        long top = pop();
        current = (int) top;
        cost = Float.intBitsToFloat((int) (top >> Integer.SIZE));
        int last = lastSteps[current];
        if (last + 1 < steps) {
            int next = table() * steps + last + 1;
            long key = key() + stepShifts[next];
            float extended = cost + stepCosts[next];
            push(table(), last + 1, key, extended);
            if (last != NO_STEP) {
                push(table(), last + 1, key - stepShifts[next - 1], extended - stepCosts[next - 1]);
            }
        }
        return true;
    }

    /** The cost of the current bucket. All cheaper ones have been listed. */
    float cost() {
        return cost;
    }

    int table() {
        return tables[current];
    }

    long key() {
        return keys[current];
    }

    private void insertStep(int first, int end, double gap, long shift) {
        float square = (float) (gap * gap);
        for (; end > first && stepCosts[end - 1] > square; end--) {
            stepCosts[end] = stepCosts[end - 1];
            stepShifts[end] = stepShifts[end - 1];
        }
        stepCosts[end] = square;
        stepShifts[end] = shift;
    }

    private void push(int table, int lastStep, long key, float cost) {
        if (made == keys.length) {
            int capacity = 2 * made + functions.tables;
            tables = Arrays.copyOf(tables, capacity);
            lastSteps = Arrays.copyOf(lastSteps, capacity);
            keys = Arrays.copyOf(keys, capacity);
            heap = Arrays.copyOf(heap, capacity);
        }
        tables[made] = table;
        lastSteps[made] = lastStep;
        keys[made] = key;
        long entry = (long) Float.floatToIntBits(cost) << Integer.SIZE | made++;
        int node = waiting++;
        for (; node > 0 && heap[(node - 1) / 2] > entry; node = (node - 1) / 2) {
            heap[node] = heap[(node - 1) / 2];
        }
        heap[node] = entry;
    }

    private long pop() {
        long top = heap[0];
        long entry = heap[--waiting];
        int node = 0;
        for (int child = 1; child < waiting; child = 2 * node + 1) {
            child += child + 1 < waiting && heap[child + 1] < heap[child] ? 1 : 0;
            if (heap[child] >= entry) {
                break;
            }
            heap[node] = heap[child];
            node = child;
        }
        heap[node] = entry;
        return top;
    }
}
