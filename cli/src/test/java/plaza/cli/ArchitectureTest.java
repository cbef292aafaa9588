package plaza.cli;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.time.Clock;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PLAZA = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test-classes/"))
            .importPackages("plaza");

    /** What the simulator and the replayer drive, which must behave there exactly as it does under Netty. */
    private static final String[] PROTOCOL_LOGIC = Stream.of(
                    "rules",
                    "catalog",
                    "client",
                    "internal",
                    "internal.wire",
                    "internal.store",
                    "internal.interest",
                    "internal.projection",
                    "internal.frame",
                    "internal.session")
            .map(name -> "plaza.engine." + name)
            .toArray(String[]::new);

    @Test
    void modulesDependOnlyOnThoseBelowThem() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("cli")
                .definedBy("plaza.cli..")
                .layer("loadgen")
                .definedBy("plaza.loadgen..")
                .layer("engine")
                .definedBy("plaza.engine..")
                .whereLayer("cli")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("loadgen")
                .mayOnlyBeAccessedByLayers("cli")
                .check(PLAZA);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("plaza.(**)").should().beFreeOfCycles().check(PLAZA);
    }

    @Test
    void protocolLogicTouchesNoSocketOrFile() {
        noClasses()
                .that()
                .resideInAnyPackage(PROTOCOL_LOGIC)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "io.netty.channel..", "io.netty.bootstrap..", "java.nio.channels..", "java.nio.file..")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching("java\\.io\\.(RandomAccess)?File.*|java\\.net\\.\\w*Socket|.*\\.TextFiles")
                .check(PLAZA);
    }

    @Test
    void protocolLogicReadsNoClock() {
        noClasses()
                .that()
                .resideInAnyPackage(PROTOCOL_LOGIC)
                .should()
                .accessTargetWhere(describe("a clock is read", ArchitectureTest::readsAClock))
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(Clock.class)
                .check(PLAZA);
    }

    /** An access covers method references such as {@code System::nanoTime} as well as calls. */
    private static boolean readsAClock(JavaAccess<?> access) {
        return access.getTarget()
                .getFullName()
                .matches(
                        "java\\.lang\\.(System\\.(nanoTime|currentTimeMillis)|Thread\\.sleep)\\(.*|java\\.time\\.\\w+\\.now\\(.*");
    }
}
