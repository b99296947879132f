package dev.kith.cli.dist;

import dev.kith.cli.Main;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;
import picocli.AutoComplete;
import picocli.CommandLine;

/** Writes the generated files of the distribution into the folder that its argument names. The build runs it. */
public final class Staging {
    private Staging() {}

    public static void main(String[] arguments) throws IOException, URISyntaxException {
        Path completion = Files.createDirectories(Path.of(arguments[0], "completion"));
        Files.writeString(completion.resolve("kith.bash"), AutoComplete.bash("kith", Main.commandLine(null)));

        Path parser = Path.of(CommandLine.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        Path copy = Files.createDirectories(Path.of(arguments[0], "lib")).resolve(parser.getFileName());
        addStackMaps(Files.copy(parser, copy, StandardCopyOption.REPLACE_EXISTING));
    }

    /**
     * picocli is compiled for Java 5, and the JVM keeps such classes out of its start-up cache, with every class that
     * needs them. The same code in Java 8's format saves a third of the time of a small command.
     */
    private static void addStackMaps(Path jar) throws IOException {
        ClassFile format = ClassFile.of(
                ClassFile.StackMapsOption.GENERATE_STACK_MAPS,
                ClassFile.ClassHierarchyResolverOption.of(
                        ClassHierarchyResolver.ofClassLoading(CommandLine.class.getClassLoader())));
        ClassTransform version = (builder, part) -> builder.with(
                part instanceof ClassFileVersion ? ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0) : part);
        ClassTransform upgrade = version.andThen(ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL));
        try (FileSystem contents = FileSystems.newFileSystem(jar);
                Stream<Path> files = Files.walk(contents.getPath("picocli"))) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".class")).toList()) {
                Files.write(file, format.transformClass(format.parse(file), upgrade));
            }
        }
    }
}
