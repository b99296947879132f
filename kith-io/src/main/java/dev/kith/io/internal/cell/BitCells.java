package dev.kith.io.internal.cell;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The two spellings of a hash or a fingerprint: hexadecimal digits, and a 0 or a 1 for each bit. */
public enum BitCells {
    BINARY(1, "binary"),
    HEXADECIMAL(4, "hexadecimal");

    /** Fewer zeros and ones may well be a number. */
    private static final int MIN_BINARY_DIGITS = 16;

    private static final int MIN_HEXADECIMAL_DIGITS = 8;

    private final int bitsPerDigit;
    private final String adjective;

    BitCells(int bitsPerDigit, String adjective) {
        this.bitsPerDigit = bitsPerDigit;
        this.adjective = adjective;
    }

    /** The spelling that a cell looks like, if any. */
    public static @Nullable BitCells of(String cell) {
        if (cell.length() >= MIN_BINARY_DIGITS && BINARY.spells(cell)) {
            return BINARY;
        }
        return cell.length() >= MIN_HEXADECIMAL_DIGITS && cell.length() % 2 == 0 && HEXADECIMAL.spells(cell)
                ? HEXADECIMAL
                : null;
    }

    public int bits(String cell) {
        return bitsPerDigit * cell.length();
    }

    /** What a cell of so many bits looks like, for a message. */
    public String describe(int bits) {
        return "a hash of " + bits / bitsPerDigit + " " + adjective + " digits";
    }

    /** The bits of a cell, with the first in the highest bit of a byte; or null unless it spells just so many. */
    public byte @Nullable [] pack(String cell, int bits) {
        if (bits(cell) != bits || !spells(cell)) {
            return null;
        }
        byte[] bytes = new byte[Math.ceilDiv(bits, Byte.SIZE)];
        for (int bit = 0; bit < bits; bit += bitsPerDigit) {
            int digit = HexFormat.fromHexDigit(cell.charAt(bit / bitsPerDigit));
            bytes[bit / Byte.SIZE] |= (byte) (digit << (Byte.SIZE - bitsPerDigit - bit % Byte.SIZE));
        }
        return bytes;
    }

    private boolean spells(String cell) {
        for (int i = 0; i < cell.length(); i++) {
            if (!HexFormat.isHexDigit(cell.charAt(i)) || HexFormat.fromHexDigit(cell.charAt(i)) >> bitsPerDigit > 0) {
                return false;
            }
        }
        return true;
    }
}
