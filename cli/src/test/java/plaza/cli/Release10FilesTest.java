package plaza.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Release 1.0's captures, reports and scenarios give today what they gave then. Exit codes are numbers on purpose. */
class Release10FilesTest {
    /** New clients ask for 1.0's frames. A replay takes no such setting, and must find the wire in its capture. */
    private static final Map<String, String> ON_WIRE_1 = Map.of("PLAZA_WIRE", "1");

    /** Values that a case may let differ, by their paths. The README beside the files gives the reasons. */
    private enum Exemption {
        PROSE(".*/(warnings|notes|invalid_reasons|measured|help|allowed)"),
        MACHINE("/run/(version|started_at|machine)|/generator|/Workers/(default|values_to_try)"
                + "|/server/(version|(steady_)?tick_time|pools/\\w+/(used|peak)_bytes)"),
        IN_FLIGHT(".*/(rates|steady|counters/(frames|bytes))"),
        INTERVALS("/intervals");

        private final Pattern paths;

        Exemption(String roots) {
            paths = Pattern.compile("(" + roots + ")(/.*)?");
        }
    }

    @ParameterizedTest(name = "{3}")
    @CsvFileSource(resources = "/release-1.0/cases.txt", delimiter = '|')
    void aCommandGivesTheSameExitCodeKeysAndFigures(String answer, int exit, String mayDiffer, String commandLine)
            throws IOException {
        List<Exemption> exemptions = Stream.ofNullable(mayDiffer)
                .flatMap(names -> Stream.of(names.split(" ")))
                .map(Exemption::valueOf)
                .toList();

        Invocation run = Invocation.in(ON_WIRE_1, Release10.arguments(commandLine));

        assertThat(run.exit()).as(run.err()).isEqualTo(exit);
        Release10.assertKeeps(
                Release10.read(answer),
                run.out(),
                path -> exemptions.stream()
                        .anyMatch(exemption -> exemption.paths.matcher(path).matches()));
    }

    @ParameterizedTest
    @CsvSource({
        "troubled.capture, simulate --scenario troubled.yaml",
        "lossy.capture, simulate --scenario lossy.json",
        "plain.capture, simulate --config server.yaml --clients 3 --duration 2s",
        "troubled.capture, replay --engine troubled.capture",
        "lossy.capture, replay --engine lossy.capture"
    })
    void aSeededRunSendsTheSameFrames(String released, String commandLine, @TempDir Path folder) {
        String today = folder.resolve("today.capture").toString();
        Invocation run = Invocation.in(ON_WIRE_1, Release10.arguments(commandLine, "--capture", today));
        assertThat(run.exit()).as(run.err()).isZero();

        Invocation diff = Invocation.of(Release10.arguments("diff --by bytes " + released, today));
        assertThat(diff.exit()).as(diff.out() + diff.err()).isZero();
    }

    @Test
    void aReportConvertsToEveryFormat(@TempDir Path folder) {
        List<Path> files = Stream.of("html", "hlog", "csv", "xml")
                .map(format -> folder.resolve("run." + format))
                .toList();
        String[] flags = files.stream().map(file -> "--out=" + file).toArray(String[]::new);

        Invocation run = Invocation.of(Release10.arguments("report troubled-report.json", flags));

        assertThat(run.exit()).as(run.err()).isZero();
        assertThat(files).allSatisfy(file -> assertThat(file).content().contains("away"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "report shard-0.json shard-0.json",
                "report plain-report.json delayed-report.json",
                "replay serve.capture",
                "diff plain.capture missing.capture",
                "simulate --no-such-flag"
            })
    void badUsageOrInputExitsWithTwo(String commandLine) {
        assertThat(Invocation.of(Release10.arguments(commandLine)).exit()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"a": 1}                | {"b": 1}                | /a is gone
            {"a": {"b": 1}}         | {"a": {"b": 2}}         | /a/b was 1, and is 2
            {"a": [1]}              | {"a": [1, 2]}           | /a had 1 items
            [{"name": "x", "v": 1}] | [{"name": "y", "v": 1}] | /x is gone
            {"free": 1}             | {"free": "1"}           | /free was 1
            {"free": {"a": 1}}      | {"free": {}}            | /free/a is gone
            """)
    void aLostKeyOrAChangedValueIsNoticed(String released, String today, String message) {
        assertThatThrownBy(() -> Release10.assertKeeps(released, today, path -> path.startsWith("/free")))
                .hasMessageContaining(message);
    }
}
