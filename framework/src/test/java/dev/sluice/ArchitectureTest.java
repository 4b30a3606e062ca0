package dev.sluice;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** A package may use only those before it. */
    private static final List<String> ORDER = List.of(
            "error",
            "type",
            "storage",
            "spec",
            "report",
            "source",
            "discover",
            "split",
            "delta",
            "state",
            "parquet",
            "watermark",
            "plan",
            "extract",
            "load",
            "verify",
            "run",
            "cli");

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_JARS)
            .importPackages("dev.sluice");

    private static String[] packages(List<String> names) {
        return names.stream().map(name -> "dev.sluice." + name + "..").toArray(String[]::new);
    }

    @Test
    void theArrowsPointOneWay() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages(ORDER))
                .should()
                .resideOutsideOfPackage("dev.sluice")
                .check(CLASSES);
        for (int place = 1; place < ORDER.size(); place++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(ORDER.subList(0, place)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(List.of(ORDER.get(place))))
                    .check(CLASSES);
        }
    }

    @Test
    void planningNeedsNoSpark() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        packages(List.of("source", "discover", "split", "state", "watermark", "plan", "report")))
                // It holds the source's and the sink's form of one sum side by side.
                .and()
                .doNotHaveSimpleName("KeyBuckets")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.spark..")
                .check(CLASSES);
    }

    @Test
    void onlyTheWiringKnowsADialectByName() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.sluice.source.*")
                .and()
                .doNotHaveSimpleName("DialectModule")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.sluice.source.*")
                .check(CLASSES);
    }
}
