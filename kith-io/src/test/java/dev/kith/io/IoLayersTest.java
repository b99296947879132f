package dev.kith.io;

import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class IoLayersTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/test/"))
            .importPackages("dev.kith.io");

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.kith.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void eachLayerUsesOnlyThoseBelowIt() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("api")
                .definedBy("dev.kith.io")
                .layer("formats")
                .definedBy(
                        "dev.kith.io.internal.detect",
                        "dev.kith.io.internal.write",
                        "dev.kith.io.internal.array",
                        "dev.kith.io.internal.delimited",
                        "dev.kith.io.internal.json",
                        "dev.kith.io.internal.parquet",
                        "dev.kith.io.internal.arrow",
                        "dev.kith.io.internal.columnar",
                        "dev.kith.io.internal.sparse",
                        "dev.kith.io.internal.sheet")
                .layer("cells")
                .definedBy("dev.kith.io.internal.cell")
                .layer("base")
                .definedBy("dev.kith.io.internal.source", "dev.kith.io.note")
                .whereLayer("api")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("formats")
                .mayOnlyBeAccessedByLayers("api")
                .whereLayer("cells")
                .mayOnlyBeAccessedByLayers("api", "formats")
                .whereLayer("base")
                .mayOnlyBeAccessedByLayers("api", "formats", "cells")
                .ensureAllClassesAreContainedInArchitecture()
                .check(CLASSES);
    }
}
