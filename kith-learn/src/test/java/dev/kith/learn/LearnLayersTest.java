package dev.kith.learn;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * The package {@code dev.kith.learn} is two layers, since its names are fixed by the manual: the values that everything
 * speaks in lie below the internal packages, and the entry points above them.
 */
class LearnLayersTest {
    private static final String API = "dev.kith.learn";

    private static final Set<String> VALUES = Set.of(
            "Assessment",
            "Choice",
            "Dataset",
            "Evidence",
            "Inputs",
            "Labels",
            "Measure",
            "RocCurve",
            "Scaling",
            "Score",
            "ScoreInterval",
            "Step",
            "Targets",
            "Transform",
            "Validation",
            "Values",
            "Weighting");

    /** From the top down. The packages of one layer do not know each other. */
    private static final List<List<String>> LAYERS = List.of(
            List.of("curse"),
            List.of("diagnose", "compare", "table", "impute", "outlier"),
            List.of("treat"),
            List.of("entry points", "internal.relevance"),
            List.of("internal.validate", "internal.file"),
            List.of("internal.split"),
            List.of("internal.train"),
            List.of("internal.prepare"),
            List.of("internal.donor"),
            List.of("internal.adapt", "internal.vote"),
            List.of("values"),
            List.of("internal.numeric"));

    @Test
    void eachLayerUsesOnlyThoseBelowIt() {
        JavaClasses classes = new ClassFileImporter()
                .withImportOption(location -> !location.contains("/test"))
                .importPackages(API);
        List<String> upward = classes.stream()
                .flatMap(origin -> origin.getDirectDependenciesFromSelf().stream())
                .filter(use -> use.getTargetClass()
                        .getBaseComponentType()
                        .getPackageName()
                        .startsWith(API))
                .filter(use -> {
                    String from = part(use.getOriginClass());
                    String to = part(use.getTargetClass().getBaseComponentType());
                    return !from.equals(to) && depth(from) >= depth(to);
                })
                .map(use -> use.getOriginClass().getName() + " uses "
                        + use.getTargetClass().getName())
                .distinct()
                .toList();
        assertThat(classes).hasSizeGreaterThan(100);
        assertThat(upward).isEmpty();
    }

    private static String part(JavaClass type) {
        // These are what the factories of Transform return.
        if (Set.of("ColumnSelection", "AffineProjection").contains(type.getSimpleName())) {
            return "values";
        }
        if (!type.getPackageName().equals(API)) {
            return type.getPackageName().substring(API.length() + 1);
        }
        return VALUES.contains(type.getName().substring(API.length() + 1).replaceAll("\\$.*", ""))
                ? "values"
                : "entry points";
    }

    private static int depth(String part) {
        return IntStream.range(0, LAYERS.size())
                .filter(layer -> LAYERS.get(layer).contains(part))
                .findFirst()
                .orElseThrow(() -> new AssertionError(part + " has no layer"));
    }
}
