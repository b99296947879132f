package dev.kith.io.internal.array;

import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.FormatException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.Collectors;

/**
 * The start of a .npy file: a Python dictionary of the type, order and shape (numpy.lib.format, versions 1 to 3).
 *
 * @param length the bytes before the first item
 */
public record NpyHeader(String descriptor, boolean fortranOrder, long[] axes, int length) {
    public static final String MAGIC = "\223NUMPY";

    /** In place of the descriptor of an array whose items have named fields. */
    static final String RECORDS = "records";

    private static final int MAX_LENGTH = 1 << 16;
    private static final int ALIGNMENT = 64;
    private static final int VERSION_1_PREFIX = 10;
    private static final int VERSION_2_PREFIX = 12;

    static NpyHeader read(FileContent content) {
        if (!content.startsWith(MAGIC)) {
            throw new FormatException(content.name(), "this is not a .npy array");
        }
        String head = content.head(MAX_LENGTH);
        int prefix = head.length() > MAGIC.length() && head.charAt(MAGIC.length()) == 1
                ? VERSION_1_PREFIX
                : VERSION_2_PREFIX;
        long length = 0;
        for (int i = Math.min(prefix, head.length()) - 1; i >= MAGIC.length() + 2; i--) {
            length = (length << Byte.SIZE) | head.charAt(i);
        }
        if (prefix + length > head.length()) {
            throw new FormatException(content.name(), "the .npy header is cut or damaged");
        }
        String dictionary =
                head.substring(prefix, prefix + (int) length).replace(" ", "").replace('"', '\'');

        try {
            String shape = between(dictionary, "'shape':(", ')').replace("L", "");
            String[] sizes = shape.isEmpty() ? new String[0] : shape.split(",", 0);
            long[] axes = new long[sizes.length];
            for (int axis = 0; axis < axes.length; axis++) {
                axes[axis] = Long.parseLong(sizes[axis]);
                if (axes[axis] < 0) {
                    throw new IllegalArgumentException("a size is negative");
                }
            }
            boolean fortranOrder = dictionary.contains("'fortran_order':True");
            if (!fortranOrder && !dictionary.contains("'fortran_order':False")) {
                throw new IllegalArgumentException("it has no order");
            }
            String descriptor = dictionary.contains("'descr':[") ? RECORDS : between(dictionary, "'descr':'", '\'');
            return new NpyHeader(descriptor, fortranOrder, axes, prefix + (int) length);
        } catch (IllegalArgumentException e) {
            throw new FormatException(content.name(), "the .npy header is damaged", e);
        }
    }

    /** The header of an array in C's order, padded so that the items are aligned. */
    public static byte[] encode(String descriptor, long... shape) {
        String axes = Arrays.stream(shape).mapToObj(Long::toString).collect(Collectors.joining(", "));
        String dictionary = "{'descr': '" + descriptor + "', 'fortran_order': False, 'shape': (" + axes
                + (shape.length == 1 ? ",), }" : "), }");
        String padded =
                dictionary + " ".repeat(Math.floorMod(-VERSION_1_PREFIX - dictionary.length() - 1, ALIGNMENT)) + "\n";
        String prefix = MAGIC + "\1\0" + (char) (padded.length() & 0xFF) + (char) (padded.length() >> Byte.SIZE);
        return (prefix + padded).getBytes(StandardCharsets.ISO_8859_1);
    }

    private static String between(String dictionary, String start, char end) {
        int from = dictionary.indexOf(start);
        int to = from < 0 ? -1 : dictionary.indexOf(end, from + start.length());
        if (to < 0) {
            throw new IllegalArgumentException("it lacks its type or shape");
        }
        return dictionary.substring(from + start.length(), to);
    }
}
