package dev.kith.internal.codec;

import static dev.kith.internal.kernel.CodeKernel.PANEL_ROWS;
import static dev.kith.internal.kernel.CodeKernel.SCALE;
import static dev.kith.internal.kernel.CodeKernel.STAGE_STEPS;
import static dev.kith.internal.kernel.CodeKernel.STAGE_WORDS;
import static dev.kith.internal.kernel.CodeKernel.STEP_BYTES;
import static dev.kith.internal.kernel.CodeKernel.TAIL;

import dev.kith.internal.kernel.CodeKernel;
import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.store.Memory;
import java.lang.foreign.MemorySegment;

/**
 * Coded rows in the panels of {@link CodeKernel}. All squared lengths come first, then the first stage of all panels,
 * and so on, so that a scan which gives up early reads on in one stream.
 */
public final class CodePanels {
    /** Keeps a tail from being a subnormal float, which some processors multiply very slowly. */
    private static final float MIN_TAIL = 1e-18f;

    private static final int LOW_BYTES = 0x00FF00FF;
    private static final int RAISE = 0x00808080;

    private final CodeLayout layout;
    private final MemorySegment data;
    private final long count;
    private final int lastStage;

    public CodePanels(CodeLayout layout, MemorySegment data) {
        this.layout = layout;
        this.data = data;
        this.count = data.byteSize() / bytes(layout);
        this.lastStage = layout.stages() - 1;
    }

    public static CodePanels allocate(CodeLayout layout, int count) {
        return new CodePanels(layout, Memory.allocate(count * bytes(layout)));
    }

    private static long bytes(CodeLayout layout) {
        return (1L + layout.steps() + layout.stages()) * STEP_BYTES;
    }

    /** The next float whose lower half is zero. */
    static float roundedUp(float value) {
        return Float.intBitsToFloat((Float.floatToRawIntBits(value) + 0xFFFF) & ~0xFFFF);
    }

    CodeLayout layout() {
        return layout;
    }

    public MemorySegment data() {
        return data;
    }

    public void write(long position, ScalarCode row) {
        data.setAtIndex(Layouts.FLOAT, position, row.square);
        for (int stage = 0; stage <= lastStage; stage++) {
            long at = offset(stage, position / PANEL_ROWS) + position % PANEL_ROWS * Integer.BYTES;
            int first = stage * STAGE_WORDS;
            for (int step = 0; step < layout.steps(stage); step++, at += STEP_BYTES) {
                // Modulo 256, each short of the words is one coordinate.
                int even = row.words[first + 2 * step] & LOW_BYTES;
                int odd = row.words[first + 2 * step + 1] & LOW_BYTES;
                data.set(Layouts.INT, at, (even | (odd << Byte.SIZE)) ^ RAISE);
            }
            float tail = roundedUp(Float.intBitsToFloat(row.words[first + TAIL]) + MIN_TAIL);
            data.set(Layouts.INT, at, Float.floatToRawIntBits(tail) | (row.words[first + SCALE] >>> Short.SIZE));
        }
    }

    /** Fills a position that has no row with one that is infinitely far away. */
    public void writeNothing(long position) {
        data.setAtIndex(Layouts.FLOAT, position, Float.POSITIVE_INFINITY);
    }

    /** Makes the row at a position seem nearer than any limit. */
    public void passAlways(long position) {
        data.setAtIndex(Layouts.FLOAT, position, -Float.MAX_VALUE / 2);
    }

    long offset(int stage, long panel) {
        return count * (STEP_BYTES + (long) stage * CodeKernel.panelBytes(STAGE_STEPS))
                + panel * CodeKernel.panelBytes(layout.steps(stage));
    }
}
