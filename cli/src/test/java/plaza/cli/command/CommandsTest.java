package plaza.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import plaza.cli.Invocation;
import plaza.cli.process.EnvironmentDefaults;
import plaza.cli.process.Exit;
import plaza.cli.process.Failures;
import plaza.engine.options.EngineOptions;

class CommandsTest {
    static Stream<String> commandLines() {
        return Stream.concat(Stream.of("--help"), Commands.ALL.names().stream().map(name -> name + " --help"));
    }

    @ParameterizedTest
    @MethodSource("commandLines")
    void everyHelpEndsWithExamples(String commandLine) {
        Invocation help = Invocation.of(commandLine.split(" "));
        assertThat(help.exit()).isZero();
        assertThat(help.out())
                .doesNotContain("\033")
                .containsPattern("\\RExamples:\\R(.*\\R)*.*plaza .*\\R( .*\\R)*\\z");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "optoins|Unknown command 'optoins'. Did you mean 'options'?",
                "options --jsno=secret|Unknown flag '--jsno'. Did you mean '--json'?",
                "options collapse|Did you mean 'CollapseBelowWorkUnits'?",
                "options PingHz extra|Unexpected argument 'extra'.",
                "completions zhs|Did you mean 'zsh'?",
                "completions|Missing required parameter: 'SHELL'. See 'plaza completions --help'."
            })
    void aMistakeGetsOneLineOnStderrAndExitTwo(String commandLine, String message) {
        Invocation run = Invocation.of(commandLine.split(" "));
        assertThat(run.exit()).isEqualTo(Exit.TROUBLE);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).hasLineCount(1).contains(message);
    }

    @Test
    void aBugGetsAStackTraceAndNeverTheExitOfADifference() {
        StringWriter err = new StringWriter();
        int exit = new Failures(new EnvironmentDefaults(Map.of()), new PrintWriter(err))
                .report(new AssertionError("oops"));
        assertThat(exit).isEqualTo(Exit.TROUBLE);
        assertThat(err.toString()).contains("bug in plaza", "oops", "\tat ");
    }

    @Test
    void aSwitchMayComeFromTheEnvironmentAndItsFlagStillTurnsItOn() {
        assertThat(Invocation.in(Map.of("PLAZA_JSON", "1"), "options").out()).startsWith("[");
        assertThat(Invocation.in(Map.of("PLAZA_JSON", "1"), "options", "--json").out())
                .startsWith("[");
        assertThat(Invocation.in(Map.of("PLAZA_JSON", "off"), "options").out()).startsWith("Limits");
        assertThat(Invocation.in(Map.of("PLAZA_JSON", "maybe"), "options").err())
                .startsWith("plaza: PLAZA_JSON: ");
    }

    @Test
    void helpIsShownWhateverTheEnvironmentHolds() {
        assertThat(Invocation.in(Map.of("PLAZA_JSON", "maybe"), "options", "--help")
                        .exit())
                .isZero();
    }

    @Test
    void aKubernetesServiceLinkIsNotAPort() {
        assertThat(new EnvironmentDefaults(Map.of("PLAZA_PORT", "tcp://10.0.0.1:7700")).get("PLAZA_PORT"))
                .isNull();
    }

    @Test
    void theVersionComesFromTheBuild() {
        assertThat(Invocation.of("--version").out()).matches("plaza \\d+\\.\\d+\\.\\d+\\S*\\R");
    }

    @Test
    void optionsAsJsonCanBeFedBack() throws IOException {
        JsonNode options =
                new ObjectMapper().readTree(Invocation.of("options", "--json").out());
        assertThat(options)
                .hasSameSizeAs(EngineOptions.all())
                .allSatisfy(option -> assertThat(EngineOptions.defaults()
                                .with(
                                        option.get("name").asText(),
                                        option.get("default").asText()))
                        .isEqualTo(EngineOptions.defaults()));
    }
}
