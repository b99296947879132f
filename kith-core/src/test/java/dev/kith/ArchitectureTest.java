package dev.kith;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** From the top down. The packages of one layer do not know each other. */
    private static final List<List<String>> LAYERS = List.of(
            List.of("dev.kith"),
            internal("segment"),
            internal("plan"),
            internal("tree", "graph", "ivf", "lsh"),
            internal("flat", "sketch"),
            internal("lists"),
            internal("cluster"),
            internal("codec"),
            internal("jit"),
            internal("engine"),
            internal("collect"),
            internal("cost"),
            internal("metric"),
            internal("linalg", "file", "attribute"),
            internal("exec", "store"),
            internal("kernel"));

    private static final JavaClasses CORE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.kith");

    @Test
    void everyPackageHasALayer() {
        assertThat(CORE.stream().map(JavaClass::getPackageName).distinct())
                .containsExactlyInAnyOrderElementsOf(
                        packagesOfTop(LAYERS.size()).toList());
    }

    @Test
    void eachPackageUsesOnlyLowerLayers() {
        for (int layer = 1; layer < LAYERS.size(); layer++) {
            for (String name : LAYERS.get(layer)) {
                String[] forbidden = packagesOfTop(layer + 1)
                        .filter(other -> !other.equals(name))
                        .toArray(String[]::new);
                noClasses()
                        .that()
                        .resideInAPackage(name)
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage(forbidden)
                        .check(CORE);
            }
        }
    }

    @Test
    void onlyKernelsUseTheVectorApi() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.kith.internal.kernel")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("jdk.incubator.vector")
                .check(CORE);
    }

    private static List<String> internal(String... names) {
        return Stream.of(names).map(name -> "dev.kith.internal." + name).toList();
    }

    private static Stream<String> packagesOfTop(int layers) {
        return LAYERS.stream().limit(layers).flatMap(List::stream);
    }
}
