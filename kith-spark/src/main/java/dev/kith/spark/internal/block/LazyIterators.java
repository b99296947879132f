package dev.kith.spark.internal.block;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import org.apache.commons.collections4.IteratorUtils;

/**
 * Iterators that compute an element only when it is asked for, which is what bounds a task's memory. The iterator of a
 * {@code Stream} would buffer the whole of each flattened part.
 */
public final class LazyIterators {
    private LazyIterators() {}

    public static <T> Iterator<T> range(int size, IntFunction<T> element) {
        return new Iterator<>() {
            private int position;

            @Override
            public boolean hasNext() {
                return position < size;
            }

            @Override
            public T next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return element.apply(position++);
            }
        };
    }

    public static <S, T> Iterator<T> map(Iterator<S> source, Function<S, T> change) {
        return IteratorUtils.transformedIterator(source, change::apply);
    }

    /** Gathers elements into lists, each of which ends with the element that brings its weight to {@code limit}. */
    public static <T> Iterator<List<T>> runs(Iterator<T> source, ToIntFunction<T> weight, long limit) {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return source.hasNext();
            }

            @Override
            public List<T> next() {
                List<T> run = new ArrayList<>();
                long total = 0;
                do {
                    run.add(source.next());
                    total += weight.applyAsInt(run.getLast());
                } while (total < limit && source.hasNext());
                return run;
            }
        };
    }

    public static <S, T> Iterator<T> flatMap(Iterator<S> source, Function<S, Iterator<T>> expand) {
        return new Iterator<>() {
            private Iterator<T> part = Collections.emptyIterator();

            @Override
            public boolean hasNext() {
                while (!part.hasNext() && source.hasNext()) {
                    // Lets go of the spent part, which may hold an index, before the next one is built.
                    part = Collections.emptyIterator();
                    part = expand.apply(source.next());
                }
                return part.hasNext();
            }

            @Override
            public T next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return part.next();
            }
        };
    }
}
