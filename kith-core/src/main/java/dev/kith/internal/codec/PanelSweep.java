package dev.kith.internal.codec;

import static dev.kith.internal.kernel.CodeKernel.PANEL_ROWS;
import static dev.kith.internal.kernel.CodeKernel.STAGE_WORDS;
import static dev.kith.internal.kernel.CodeKernel.STEP_BYTES;
import static dev.kith.internal.kernel.CodeTileKernel.TILE;
import static dev.kith.internal.kernel.CodeTileKernel.TILE_ROWS;

import dev.kith.internal.kernel.CodeKernel;
import dev.kith.internal.kernel.CodeTileKernel;
import dev.kith.internal.kernel.DenseKernel;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Measures consecutive {@link CodePanels} for up to four queries, the <em>members</em>. A member gives a panel up at the
 * stage that puts all its rows beyond the limit. Not thread-safe.
 */
public final class PanelSweep {
    public static final int MAX_MEMBERS = TILE;
    public static final int MAX_PANELS = CodeTileKernel.TILE_PANELS;

    private final CodePanels panels;
    private final CodeKernel[] kernels;
    private final @Nullable CodeTileKernel[] tileKernels;
    private final int[][] words = new int[TILE][];
    private final float[] limits = new float[TILE];
    private final long[] alive = new long[TILE];
    private final int[] stages = new int[TILE];
    private final int[] tileWords = new int[TILE * STAGE_WORDS];
    private final float[] dots = new float[TILE * TILE_ROWS];
    private final float[] squares = new float[TILE * TILE_ROWS];
    private int firstPanel;

    public PanelSweep(CodePanels panels) {
        CodeLayout layout = panels.layout();
        this.panels = panels;
        this.kernels = new CodeKernel[layout.stages()];
        this.tileKernels = new CodeTileKernel[layout.stages()];
        for (int stage = 0; stage < kernels.length; stage++) {
            kernels[stage] = CodeKernel.of(layout.steps(stage), panels.data());
            tileKernels[stage] = CodeTileKernel.of(layout.steps(stage), panels.data());
        }
    }

    /** Starts a sweep without members. */
    public void reset(int firstPanel) {
        this.firstPanel = firstPanel;
        Arrays.fill(alive, 0);
    }

    /** Lets a query take part, for the first {@code count} panels. */
    public void join(int member, ScalarCode query, int count, float limit) {
        DenseKernel.INSTANCE.load(
                panels.data(),
                (long) firstPanel * STEP_BYTES,
                count * PANEL_ROWS,
                query.square,
                squares,
                start(member));
        words[member] = query.words;
        limits[member] = limit;
        alive[member] = (1L << count) - 1;
        stages[member] = 0;
    }

    public void run() {
        for (int stage = 0; stage < kernels.length && (alive[0] | alive[1] | alive[2] | alive[3]) != 0; stage++) {
            long offset = panels.offset(stage, firstPanel);
            CodeTileKernel tile = tileKernels[stage];
            long shared = tile == null ? 0 : multiplyShared(tile, stage, offset);
            for (int member = 0; member < TILE; member++) {
                long together = alive[member] & shared;
                long alone = alive[member] & ~shared;
                stages[member] += Long.bitCount(alive[member]);
                if (tile != null && together != 0) {
                    together = tile.advance(
                            panels.data(), offset, together, tileWords, member, limits[member], dots, squares);
                }
                if (alone != 0) {
                    alone = kernels[stage].advance(
                            panels.data(), offset, alone, words[member], stage, limits[member], squares, start(member));
                }
                alive[member] = together | alone;
            }
        }
    }

    /** A tile pays for the panels that at least three members want. Returns their mask. */
    private long multiplyShared(CodeTileKernel tile, int stage, long offset) {
        long shared = (alive[0] & alive[1] & (alive[2] | alive[3])) | (alive[2] & alive[3] & (alive[0] | alive[1]));
        if (shared != 0) {
            for (int member = 0; member < TILE; member++) {
                if (alive[member] != 0) {
                    System.arraycopy(words[member], stage * STAGE_WORDS, tileWords, member * STAGE_WORDS, STAGE_WORDS);
                }
            }
            tile.multiply(panels.data(), offset, shared, tileWords, dots);
        }
        return shared;
    }

    /** The mask of the panels that a member kept to the end. */
    public long alive(int member) {
        return alive[member];
    }

    /** How many stages of panels were measured for a member. */
    public int stages(int member) {
        return stages[member];
    }

    /** The squared distances to the rows of the panels that were kept. One of 0 may be a little below. */
    public float[] squares() {
        return squares;
    }

    /** Where a member's {@link #squares} start. */
    public static int start(int member) {
        return member * TILE_ROWS;
    }
}
