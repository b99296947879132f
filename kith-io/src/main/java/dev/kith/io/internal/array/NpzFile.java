package dev.kith.io.internal.array;

import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.ReadSettings;
import dev.kith.io.internal.source.TableSource;
import java.util.List;
import java.util.function.Function;

/** Opens numpy's .npz: a zip archive of .npy files. */
public final class NpzFile extends ArrayArchive {
    private static final String SUFFIX = ".npy";

    private final List<String> names;
    private final Function<String, FileContent> members;

    private NpzFile(
            FileContent content, List<String> files, Function<String, FileContent> members, ReadSettings options) {
        super(content, options);
        this.members = members;
        names = files.stream()
                .filter(NpzFile::isArray)
                .map(name -> name.substring(0, name.length() - SUFFIX.length()))
                .toList();
    }

    public static boolean isArray(String file) {
        return file.endsWith(SUFFIX);
    }

    public static TableSource open(
            FileContent content, List<String> files, Function<String, FileContent> members, ReadSettings options) {
        return new NpzFile(content, files, members, options).choose();
    }

    @Override
    List<String> names() {
        return names;
    }

    @Override
    boolean hasColumns(String array) {
        return NpyHeader.read(members.apply(array + SUFFIX)).axes().length > 1;
    }

    @Override
    ArraySource array(String array) {
        return NpyFile.array(members.apply(array + SUFFIX), label(array), options);
    }
}
