package plaza.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import plaza.cli.Invocation;
import plaza.cli.process.EnvironmentDefaults;

class DiffShortcutTest {
    @TempDir
    static Path folder;

    @BeforeAll
    static void record() {
        Invocation.of(words("simulate --clients 2 --entities 200 --duration 1s --capture @a"));
        Invocation.of(words("simulate --clients 2 --entities 900 --duration 1s --capture @b"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"diff @a @a", "diff @a @b", "diff -q @a @b", "diff @a @missing"})
    void aPlainLineGivesWhatTheFullParserGives(String line) {
        assertThat(shortcut(line, Map.of())).contains(Invocation.of(words(line)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "report @a @b",
                "diff @a --brief @b --json",
                "diff --by bytes @b @a",
                "diff - -",
                "diff -q @a",
                "diff @a -q",
                "diff @a",
                "diff @a @b @b",
                "diff --help @a @b",
                "diff -- @a @b",
                "diff -q --brief @a @b",
                "diff --by bytes --by state @a @b",
                "diff --by -q @a @b",
                "diff @a @b --by"
            })
    void anyOtherLineIsLeftToTheFullParser(String line) {
        assertThat(shortcut(line, Map.of())).isEmpty();
    }

    @Test
    void soIsALineWhoseDefaultsAreInTheEnvironment() {
        assertThat(Commands.ALL
                        .model()
                        .subcommands()
                        .get("diff")
                        .getCommandSpec()
                        .options())
                .filteredOn(flag -> !flag.usageHelp())
                .map(EnvironmentDefaults::variableFor)
                .hasSameElementsAs(DiffShortcut.VARIABLES);
        assertThat(shortcut("diff @a @b", Map.of("PLAZA_JSON", "on"))).isEmpty();
    }

    private static Optional<Invocation> shortcut(String line, Map<String, String> environment) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        return DiffShortcut.run(
                        Stream.of(words(line)).toList(),
                        new EnvironmentDefaults(environment),
                        new PrintWriter(out),
                        new PrintWriter(err))
                .stream()
                .mapToObj(exit -> new Invocation(exit, out.toString(), err.toString()))
                .findFirst();
    }

    private static String[] words(String line) {
        return Stream.of(line.split(" "))
                .map(word ->
                        word.startsWith("@") ? folder.resolve(word.substring(1)).toString() : word)
                .toArray(String[]::new);
    }
}
