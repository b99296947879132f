package dev.kith.internal.kernel;

import java.io.IOException;
import java.io.InputStream;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Makes a copy of a kernel class for each list of constants, as a C++ template would.
 *
 * <p>A kernel is written once, with branches on its reduction and row encoding. In a copy those are static finals, so the
 * JIT removes the branches, and each copy has a profile of its own: a JVM that has run one metric is no slower on the
 * next.
 */
final class Specializer {
    private static final Map<List<?>, Object> COPIES = new ConcurrentHashMap<>();

    private static final int MAX_FIXED_AXES = 8;

    private Specializer() {}

    /** A dimension as a constant: itself where it is small enough for loops over it to be unrolled, and otherwise 0. */
    static int fixed(int dimensions) {
        return dimensions <= MAX_FIXED_AXES ? dimensions : 0;
    }

    static <T> T copy(Class<? extends T> template, Class<T> type, Object... constants) {
        List<Object> list = List.of(constants);
        return type.cast(COPIES.computeIfAbsent(List.of(template, list), _ -> define(template, list)));
    }

    /** One of the constants that the calling copy was made for. */
    static <T> T constant(MethodHandles.Lookup copy, Class<T> type, int index) {
        try {
            return MethodHandles.classDataAt(copy, ConstantDescs.DEFAULT_NAME, type, index);
        } catch (IllegalAccessException e) {
            throw new LinkageError("a kernel cannot read its constants", e);
        }
    }

    /**
     * Checks that a copy was given the kind of memory that it was made for. Mapped and allocated segments are of two
     * classes, and one test tells the JIT which this copy sees. Otherwise it tests at every load, at half the speed.
     */
    static void require(boolean isOwnKind) {
        if (!isOwnKind) {
            throw new IllegalArgumentException("this kernel was made for another kind of memory");
        }
    }

    private static Object define(Class<?> template, List<Object> constants) {
        try (InputStream code = template.getResourceAsStream(template.getSimpleName() + ".class")) {
            return MethodHandles.lookup()
                    .defineHiddenClassWithClassData(Objects.requireNonNull(code).readAllBytes(), constants, true)
                    .lookupClass()
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (IOException | ReflectiveOperationException e) {
            throw new LinkageError("cannot specialize " + template.getName(), e);
        }
    }
}
