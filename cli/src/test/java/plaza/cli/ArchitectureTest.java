package plaza.cli;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Who may depend on whom. A rule about a package that does not exist fails. {@link PublicApiTest} has the public types. */
class ArchitectureTest {
    private static final JavaClasses PLAZA = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test-classes/"))
            .importPackages("plaza");

    private static final DescribedPredicate<JavaClass> FIGURES =
            resideInAnyPackage("plaza.loadgen.report.model..", "plaza.loadgen.report.threshold..");
    private static final DescribedPredicate<JavaClass> SOCKETS = resideInAnyPackage(
                    "io.netty.channel..", "io.netty.bootstrap..", "java.nio.channels..", "java.net.http..")
            .or(nameMatching("java\\.net\\.\\w*Socket"));
    private static final DescribedPredicate<JavaClass> FILES =
            resideInAPackage("java.nio.file..").or(nameMatching("java\\.io\\.(RandomAccess)?File.*|.*\\.TextFiles"));
    private static final String CLOCK_READINGS =
            "java\\.lang\\.(System\\.(nanoTime|currentTimeMillis)|Thread\\.sleep)\\(.*|java\\.time\\.\\w+\\.now\\(.*";

    /** What the simulator and the replayer drive, which must behave there exactly as it does under Netty. */
    static Stream<Named<DescribedPredicate<JavaClass>>> protocolLogic() {
        Stream<DescribedPredicate<JavaClass>> engine = Stream.of(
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
                .map(name -> resideInAPackage("plaza.engine." + name));
        DescribedPredicate<JavaClass> clients =
                resideInAPackage("plaza.loadgen.client..").and(resideOutsideOfPackage("plaza.loadgen.client.socket.."));
        return Stream.concat(engine, Stream.of(clients)).map(part -> Named.of(part.getDescription(), part));
    }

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

    /** The figures are the report's vocabulary: a scenario has thresholds on them, and a client records them. */
    @Test
    void loadgenFollowsTheWayOfTheData() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture()
                .layer("figures")
                .definedBy(FIGURES)
                .layer("api")
                .definedBy("plaza.loadgen.api..")
                .layer("spec")
                .definedBy("plaza.loadgen.spec..")
                .layer("client")
                .definedBy("plaza.loadgen.client..")
                .layer("run")
                .definedBy("plaza.loadgen.run..")
                .layer("report")
                .definedBy(resideInAPackage("plaza.loadgen.report..").and(not(FIGURES)))
                .layer("capture")
                .definedBy("plaza.loadgen.capture..")
                .layer("experiment")
                .definedBy("plaza.loadgen.experiment..")
                .whereLayer("api")
                .mayNotAccessAnyLayer()
                .whereLayer("figures")
                .mayOnlyAccessLayers("spec")
                .whereLayer("spec")
                .mayOnlyAccessLayers("figures", "api")
                .whereLayer("client")
                .mayOnlyAccessLayers("spec", "figures", "api")
                .whereLayer("report")
                .mayOnlyAccessLayers("spec", "figures")
                .whereLayer("run")
                .mayOnlyAccessLayers("spec", "figures", "client", "report")
                .whereLayer("experiment")
                .mayNotBeAccessedByAnyLayer()
                .check(PLAZA.that(resideInAPackage("plaza.loadgen.*..")));
    }

    @Test
    void eachPackageOfCliUsesOnlyThoseAfterIt() {
        List<String> order = Stream.of("command", "shell", "flags", "terminal", "process", "reference")
                .map(name -> "plaza.cli." + name + "..")
                .toList();
        for (int i = 1; i < order.size(); i++) {
            noClasses()
                    .that()
                    .resideInAPackage(order.get(i))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(order.subList(0, i).toArray(String[]::new))
                    .check(PLAZA);
        }
    }

    /** JLine also measures the width of a string, for the tables of a report. */
    @Test
    void onlyCliParsesACommandLineOrDrivesATerminal() {
        noClasses()
                .that()
                .resideOutsideOfPackage("plaza.cli..")
                .should()
                .dependOnClassesThat(resideInAnyPackage("picocli..", "org.jline..")
                        .and(not(nameMatching(
                                "org\\.jline\\.utils\\.(WCWidth|AttributedString|AttributedCharSequence)"))))
                .check(PLAZA);
    }

    @Test
    void onlyCliReadsTheEnvironmentPrintsResultsOrExits() {
        noClasses()
                .that()
                .resideOutsideOfPackage("plaza.cli..")
                .should()
                .accessTargetWhere(targetMatches("java\\.lang\\.System\\.(out|getenv\\(.*|exit\\(.*)"))
                .check(PLAZA);
    }

    @Test
    void cliOpensNoSocketOfItsOwn() {
        noClasses()
                .that()
                .resideInAPackage("plaza.cli..")
                .should()
                .dependOnClassesThat(SOCKETS)
                .check(PLAZA);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("plaza.(**)").should().beFreeOfCycles().check(PLAZA);
    }

    @ParameterizedTest
    @MethodSource("protocolLogic")
    void protocolLogicTouchesNoSocketOrFile(DescribedPredicate<JavaClass> part) {
        noClasses().that(part).should().dependOnClassesThat(SOCKETS.or(FILES)).check(PLAZA);
    }

    @ParameterizedTest
    @MethodSource("protocolLogic")
    void protocolLogicReadsNoClock(DescribedPredicate<JavaClass> part) {
        noClasses()
                .that(part)
                .should()
                .accessTargetWhere(targetMatches(CLOCK_READINGS))
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(Clock.class)
                .check(PLAZA);
    }

    /** An access covers method references such as {@code System::nanoTime} as well as calls. */
    private static DescribedPredicate<JavaAccess<?>> targetMatches(String regex) {
        return describe(
                "the target matches " + regex,
                access -> access.getTarget().getFullName().matches(regex));
    }
}
