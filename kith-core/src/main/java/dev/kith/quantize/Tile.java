package dev.kith.quantize;

import static dev.kith.kernel.CodeKernel.BLOCK_SHORTS;
import static dev.kith.kernel.CodeKernel.TILE;
import static dev.kith.kernel.CodeKernel.TILE_WORDS;

import dev.kith.kernel.CodeKernel;
import java.lang.foreign.MemorySegment;

/** Up to four coded queries, which are measured against a stretch of panels in one pass over it. */
final class Tile {
    /** The most panels in a stretch. */
    static final int STRETCH = 8;

    private static final CodeKernel KERNEL = CodeKernel.INSTANCE;

    private final int blocks;
    private final int blockSteps;
    private final long panelBytes;
    private final Coder coder;
    private final int[] words;
    private final short[] dots;
    private final float[] squares = new float[TILE];
    private final float[] scales = new float[TILE];
    private final float[] errors = new float[TILE];

    Tile(Shape shape) {
        this.blocks = shape.blocks();
        this.blockSteps = shape.blockSteps();
        this.panelBytes = shape.panelBytes();
        this.coder = new Coder(shape);
        this.words = new int[shape.steps() * TILE_WORDS];
        this.dots = new short[STRETCH * blocks * TILE * BLOCK_SHORTS];
    }

    /** Codes a query against the centre that the panels were coded against. */
    void set(int query, float[] points, int point, float[] centres, int centre) {
        coder.code(points, point, centres, centre);
        coder.writeQuery(words, query);
        squares[query] = coder.square();
        scales[query] = coder.scale();
        errors[query] = coder.error();
    }

    float error(int query) {
        return errors[query];
    }

    /** Multiplies the first {@code queries} queries with a stretch. */
    void multiply(int queries, MemorySegment codes, int firstPanel, int panels) {
        if (queries == 1) {
            KERNEL.dotsOfFirst(codes, firstPanel * panelBytes, panels, blocks, blockSteps, words, dots);
        } else {
            KERNEL.dotsOfTile(codes, firstPanel * panelBytes, panels, blocks, blockSteps, words, dots);
        }
    }

    /** Writes one query's squared distances to the start of the stretch just multiplied, and returns the least. */
    float squares(int query, MemorySegment codes, int firstPanel, int panels, float[] into, int at) {
        return KERNEL.squares(
                codes,
                firstPanel * panelBytes,
                panels,
                blocks,
                blockSteps,
                dots,
                query,
                squares[query],
                scales[query],
                into,
                at);
    }
}
