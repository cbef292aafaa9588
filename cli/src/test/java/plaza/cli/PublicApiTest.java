package plaza.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PublicApiTest {
    private static final Path ROOT = Path.of("..");

    /** Whole packages of the engine, and single classes of other packages. */
    private static final List<String> PUBLIC = List.of(
            "api",
            "catalog",
            "server",
            "options",
            "client",
            "play",
            "rules",
            "capture.CaptureSettings",
            "text.InputException");

    private static final List<Class<?>> TYPES = new ClassFileImporter()
                    .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                    .importPackages("plaza.engine", "plaza.loadgen.api")
                    .stream()
                    .filter(type -> isPublic(type.getName()))
                    .<Class<?>>map(JavaClass::reflect)
                    .filter(type -> Modifier.isPublic(type.getModifiers()))
                    .toList();

    @Test
    void theManualAndTheJavadocNameThePublicParts() throws IOException {
        String manual = Files.readString(ROOT.resolve("docs/embedding.md"));
        String table = manual.substring(manual.indexOf("## Public packages"), manual.indexOf("## The client"));
        assertThat(matches("(?m)^\\| `(\\w+)` \\| (?:`(\\w+)` only)?", table)
                        .map(row -> row.group(1) + (row.group(2) == null ? "" : "." + row.group(2))))
                .containsExactlyInAnyOrderElementsOf(PUBLIC);

        String pom = Files.readString(ROOT.resolve("engine/pom.xml"));
        assertThat(matches("<include>plaza/engine/(.*?)(?:/\\*)?\\.java<", pom)
                        .map(include -> include.group(1).replace('/', '.')))
                .containsExactlyInAnyOrderElementsOf(PUBLIC);
    }

    @Test
    void theManualShowsACallOfEveryMethodOfTheWorldAndTheServer() throws IOException {
        String manual =
                Files.readString(ROOT.resolve("docs/embedding.md")) + Files.readString(ROOT.resolve("docs/games.md"));
        List<String> hiddenFromJavadoc = List.of("unread", "onCaptureReaderLeft");

        assertThat(signatures().stream()
                        .flatMap(signature -> matches("plaza\\.engine\\.(?:api|server)\\.\\w+\\.(\\w+)\\(", signature))
                        .map(method -> method.group(1))
                        .filter(name ->
                                matches("\\b" + name + "\\(", manual).findAny().isEmpty()))
                .containsExactlyInAnyOrderElementsOf(hiddenFromJavadoc);
    }

    @Test
    void theJavadocOfLoadgenShowsItsApiAlone() throws IOException {
        assertThat(matches("<include>(.*?)<", Files.readString(ROOT.resolve("loadgen/pom.xml")))
                        .map(include -> include.group(1)))
                .containsExactly("plaza/loadgen/api/*.java");
    }

    @Test
    void noPublicSignatureNamesAnInternalTypeOrALibrary() {
        assertThat(signatures())
                .allSatisfy(signature -> assertThat(matches("(?:[a-z]\\w*\\.)+[A-Z][\\w$]*", signature)
                                .map(MatchResult::group))
                        .as(signature)
                        .allMatch(name -> name.startsWith("java.")
                                || TYPES.stream()
                                        .anyMatch(type -> type.getName().equals(name))));
    }

    /** A line is added to the file when a member is released, and none is ever taken out. */
    @Test
    void everyReleasedSignatureIsStillThere() throws IOException {
        assertThat(signatures()).containsAll(Files.readAllLines(Path.of("src/test/resources/public-api.txt")));
    }

    private static boolean isPublic(String name) {
        return name.startsWith("plaza.loadgen.api.")
                || PUBLIC.stream()
                        .anyMatch(part -> name.matches("plaza\\.engine\\." + Pattern.quote(part) + "([.$].*)?"));
    }

    private static List<String> signatures() {
        return TYPES.stream().flatMap(PublicApiTest::signaturesOf).sorted().toList();
    }

    private static Stream<String> signaturesOf(Class<?> type) {
        Stream<String> supertypes = Stream.concat(
                        Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                .filter(parent -> parent != Object.class)
                .map(parent -> type.getName() + " is a " + parent.getTypeName());
        Stream<String> members = Stream.<Member[]>of(
                        type.getDeclaredFields(), type.getDeclaredConstructors(), type.getDeclaredMethods())
                .flatMap(Stream::of)
                .filter(member ->
                        !member.isSynthetic() && (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
                .map(member -> member instanceof Field field
                        ? field.toGenericString()
                        : ((Executable) member).toGenericString())
                .map(signature -> signature.replace("synchronized ", ""));
        return Stream.concat(supertypes, members);
    }

    private static Stream<MatchResult> matches(String regex, String text) {
        return Pattern.compile(regex).matcher(text).results();
    }
}
