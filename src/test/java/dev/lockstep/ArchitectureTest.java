package dev.lockstep;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final List<String> STAGES = List.of("source", "reconcile", "lake", "index");
    private static final List<List<String>> LAYERS = List.of(
            List.of("model"),
            List.of("config", "filter"),
            List.of("format", "scan", "deadletter"),
            STAGES,
            List.of("job", "verify"),
            List.of("cli", "demo"));
    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.lockstep");

    @Test
    void everyClassIsInALayer() {
        classes().should().resideInAnyPackage(packages(LAYERS)).check(SOURCE);
    }

    @Test
    void noLayerImportsALaterOne() {
        for (int later = 1; later < LAYERS.size(); later++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(LAYERS.subList(0, later)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(LAYERS.subList(later, LAYERS.size())))
                    .check(SOURCE);
        }
    }

    @Test
    void stagesDoNotImportEachOther() {
        slices().matching("dev.lockstep.(" + String.join("|", STAGES) + ")..")
                .should()
                .notDependOnEachOther()
                .allowEmptyShould(true)
                .check(SOURCE);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.lockstep.(*)..").should().beFreeOfCycles().check(SOURCE);
    }

    private static String[] packages(List<List<String>> layers) {
        return layers.stream()
                .flatMap(List::stream)
                .map(name -> "dev.lockstep." + name + "..")
                .toArray(String[]::new);
    }
}
