package dev.kith.cli;

import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class CliLayersTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/test/"))
            .importPackages("dev.kith.cli");

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.kith.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void eachLayerUsesOnlyThoseBelowIt() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("main")
                .definedBy("dev.kith.cli", "dev.kith.cli.dist")
                .layer("commands")
                .definedBy(
                        "dev.kith.cli.search..",
                        "dev.kith.cli.learn..",
                        "dev.kith.cli.clean..",
                        "dev.kith.cli.diagnose..",
                        "dev.kith.cli.compare..")
                .layer("shared")
                .definedBy("dev.kith.cli.options", "dev.kith.cli.report")
                .layer("frame")
                .definedBy("dev.kith.cli.frame")
                .whereLayer("main")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("commands")
                .mayOnlyBeAccessedByLayers("main")
                .whereLayer("shared")
                .mayOnlyBeAccessedByLayers("main", "commands")
                .whereLayer("frame")
                .mayOnlyBeAccessedByLayers("main", "commands", "shared")
                .ensureAllClassesAreContainedInArchitecture()
                .check(CLASSES);
    }
}
