package dev.kith.kernel;

import java.io.IOException;
import java.io.InputStream;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Makes a copy of a kernel class for each set of constants, as a C++ template would.
 *
 * <p>A kernel is written once, with branches on its fold and element type. In a copy those are static finals, so the
 * JIT removes the branches, and each copy has a profile of its own: a JVM that has run one metric is no slower on the
 * next.
 */
final class Specializer {
    private static final Map<List<Object>, Object> COPIES = new ConcurrentHashMap<>();

    private Specializer() {}

    static <T> T copy(Class<? extends T> template, Class<T> type, Fold fold, Element element) {
        return type.cast(COPIES.computeIfAbsent(List.of(fold, element, template), key -> define(template, key)));
    }

    /** The constant of this type that the calling copy was made for. */
    static <T> T constant(MethodHandles.Lookup copy, Class<T> type) {
        try {
            List<?> constants = MethodHandles.classData(copy, ConstantDescs.DEFAULT_NAME, List.class);
            return type.cast(constants.get(type == Fold.class ? 0 : 1));
        } catch (IllegalAccessException e) {
            throw new LinkageError("a kernel cannot read its constants", e);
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
