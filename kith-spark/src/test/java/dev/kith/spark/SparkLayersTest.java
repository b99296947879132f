package dev.kith.spark;

import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class SparkLayersTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/test/"))
            .importPackages("dev.kith.spark");

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.kith.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void eachLayerUsesOnlyThoseBelowIt() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("job")
                .definedBy("dev.kith.spark.job")
                .layer("api")
                .definedBy("dev.kith.spark")
                .layer("plan")
                .definedBy("dev.kith.spark.internal.plan")
                .layer("search")
                .definedBy("dev.kith.spark.internal.search")
                .layer("block")
                .definedBy("dev.kith.spark.internal.block")
                .whereLayer("job")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("api")
                .mayOnlyBeAccessedByLayers("job")
                .whereLayer("plan")
                .mayOnlyBeAccessedByLayers("job", "api")
                .whereLayer("search")
                .mayOnlyBeAccessedByLayers("job", "api", "plan")
                .whereLayer("block")
                .mayOnlyBeAccessedByLayers("job", "api", "plan", "search")
                .ensureAllClassesAreContainedInArchitecture()
                .check(CLASSES);
    }
}
