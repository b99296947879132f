package dev.kith.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jdk.incubator.vector.IntVector;
import org.junit.jupiter.api.Test;

/** Reads the class files, so that lambdas count as the methods that they are. */
class NoVectorCrossesACallTest {
    private static final Pattern VECTOR = Pattern.compile("jdk/incubator/vector/\\w*Vector(Mask|Shuffle)?;");

    @Test
    void noKernelTakesOrReturnsAVector() throws IOException, URISyntaxException {
        Path folder = fileOf(Simd.class).getParent();
        List<String> found = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                found.addAll(crossings(file));
            }
        }
        assertThat(found).isEmpty();
    }

    @Test
    void aCrossingIsFound() throws IOException, URISyntaxException {
        assertThat(crossings(fileOf(Crossing.class))).hasSize(2);
    }

    private static Path fileOf(Class<?> type) throws URISyntaxException {
        return Path.of(type.getResource("/" + type.getName().replace('.', '/') + ".class")
                .toURI());
    }

    private static List<String> crossings(Path file) throws IOException {
        ClassModel type = ClassFile.of().parse(file);
        return type.methods().stream()
                .map(method -> type.thisClass().asInternalName() + "." + method.methodName() + method.methodType())
                .filter(VECTOR.asPredicate())
                .toList();
    }

    interface Crossing {
        int takes(IntVector vector);

        IntVector returns();
    }
}
