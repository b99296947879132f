package dev.kith.internal.kernel;

/**
 * The bytes of one node of a quantized graph, in whole cache lines: a header, the node's own 8-bit code, and blocks of
 * 32 edges. A step of a search reads one node and nothing else.
 *
 * <p>The own code has a line for each 64 coordinates. Byte t of the line's int i belongs to coordinate 16 t + i, whose
 * value is that int shifted left until byte t is on top. The bytes below act as a known fraction, so decoding needs no
 * masks.
 *
 * <p>A block has the 32 targets, then an int of factors for each edge, and then the sign bits of the edges' residuals,
 * as 32 bytes for each 8 coordinates. The factors are the edge's <em>offset</em> and <em>weight</em>, as {@link PackedHalves}.
 *
 * @param dimensions the coded dimensions, a multiple of {@link #GROUP}
 */
public record NodeLayout(int dimensions, int blocks) {
    public static final int GROUP = 64;
    public static final int BLOCK_EDGES = 32;

    /** The header's int for the lowest row that the node stands for. */
    public static final int ROW = 0;

    /** The header's int for the anchor, the point that the own code is relative to. */
    public static final int ANCHOR = 4;

    /** The header's float that turns the own code into coordinates. */
    public static final int SCALE = 8;

    /** The header's float for the squared length of the decoded own code, plus an allowance for what a projection drops. */
    public static final int SQUARE = 12;

    public static final int OWN_CODE = 64;

    // Within a block.
    public static final int TARGETS = 0;
    public static final int FACTORS = BLOCK_EDGES * Integer.BYTES;
    public static final int SIGNS = 2 * FACTORS;

    public static NodeLayout of(int dimensions, int degree) {
        return new NodeLayout(dimensions, Math.ceilDiv(degree, BLOCK_EDGES));
    }

    /** Which of 32 bytes holds an edge's signs. Edges are dealt out so that their sums come apart in order. */
    public static int byteOf(int edge) {
        return edge % 8 * 4 + edge / 16 * 2 + edge / 8 % 2;
    }

    public int blockBytes() {
        return SIGNS + dimensions / Byte.SIZE * BLOCK_EDGES;
    }

    /** Where a block starts within its node. */
    public int block(int block) {
        return OWN_CODE + dimensions + block * blockBytes();
    }

    public int bytes() {
        return block(blocks);
    }
}
