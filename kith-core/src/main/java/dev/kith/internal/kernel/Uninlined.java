package dev.kith.internal.kernel;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.Supplier;

/**
 * Calls a phase of a search so that the JIT compiles it by itself. The JIT has a budget for what it inlines into one
 * method. If it happens to compile a whole search as one, the kernels that come last stay calls and box their vectors,
 * and the search runs a third slower for the life of the JVM.
 */
public final class Uninlined {
    /** The JIT cannot see through a handle in an array, since that is no constant. */
    private static final MethodHandle[] GET = {handleOfGet()};

    private Uninlined() {}

    @SuppressWarnings("unchecked") // The handle returns what the supplier does.
    public static <T> T call(Supplier<T> phase) {
        try {
            return (T) GET[0].invokeExact(phase);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    private static MethodHandle handleOfGet() {
        try {
            return MethodHandles.lookup().findVirtual(Supplier.class, "get", MethodType.methodType(Object.class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Supplier has no get", e);
        }
    }
}
