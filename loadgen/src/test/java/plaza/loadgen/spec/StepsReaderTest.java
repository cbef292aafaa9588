package plaza.loadgen.spec;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.document.Documents;
import plaza.loadgen.spec.steps.Step;
import plaza.loadgen.spec.steps.Steps;
import plaza.loadgen.spec.template.PlainValues;
import plaza.loadgen.spec.workload.ClientData;
import plaza.loadgen.spec.workload.ClientValues;

class StepsReaderTest {
    private static final ClientData DATA = new ClientData(List.of("name", "s3cret"), List.of(List.of("a", "b")));

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            []                                                   | from 1 to 1000 steps
            [{sned: {a: 1}}]                                     | Did you mean 'send'?
            [{metric: m}]                                        | A step needs
            [{send: }]                                           | needs a message
            [{send: {a: 1}, metric: m}]                          | has no 'await'
            [{send: {a: 1}, wait: 1s}]                           | a step of its own
            [{every: 1s, await: {a: 1}}]                         | use 'listen'
            [{every: 0s, send: {a: 1}}]                          | from 1ms
            [{every: 1ms, send: {a: 1}, await: {a: 1}}]          | awaiting 10001 answers
            [{await: {a: 1}, metric: join_time}]                 | plaza's own
            [{await: {a: 1}, metric: timeouts}]                  | plaza's own
            [{await: {a: 1}, save: {seq: a}}]                    | cannot be saved
            [{listen: {a: 1}}]                                   | does nothing
            [{listen: {a: 1}, metric: m}]                        | 'since' is missing
            [{send: 'say ${name}'}]                              | could not be escaped
            [{send: {a: 1}}, {http: {url: /a}}]                  | before the client connects
            [{http: {url: 'http://${name}/'}}]                   | Only its path and query
            [{http: {url: '//other/?s3cret'}}]                   | Give a path such as
            [{http: {url: /a, method: PSOT}}]                    | Did you mean 'POST'?
            [{http: {url: /a}, timeout: 1m}]                     | at most 15s
            [{http: {url: '/${id}'}, save: {id: id}}]            | saved before it
            [{login: '${tokn}'}]                                 | Nothing fills
            [{send: {a: '${name'}}]                              | not well formed
            [{send: {'${name}': 1}}]                             | not a key
            [{send: {a: '${nmae}'}}]                             | Did you mean 'name'?
            [{send: {a: '${id}'}, await: {}, save: {id: id}}]    | saved before it
            """)
    void aMistakeIsRefusedWithItsLine(String steps, String explanation) {
        assertThatThrownBy(() -> read(steps).check(DATA))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("steps.yaml:1", explanation)
                .hasMessageNotContaining("s3cret");
    }

    @Test
    void aThresholdOnAMetricThatNoStepHasIsRefusedWithTheNearest() throws IOException {
        Path file = Files.writeString(folder.resolve("steps.yaml"), """
                cohorts: {a: {steps: [{await: {a: 1}, metric: move_reply}]}}
                thresholds: [move_reply.p99<1s, timeouts==0, steps_skipped==0, move_rpely.p50<1s]
                """);

        assertThatThrownBy(() -> ScenarioFiles.read(file, Scenario.defaults()))
                .hasMessageContainingAll("move_rpely", "Did you mean 'move_reply.p50'?");
    }

    @Test
    void stepsAreKnownByWhatTheyDoAndNotByHowTheyAreSpelt() {
        String usual = read("[{every: 1s, send: {a: '${seq}'}}]").description();

        assertThat(read("\n- Send: {\"a\": \"${seq}\"}\n  every: 1000ms").description())
                .isEqualTo(usual);
        assertThat(Stream.of("[{every: 2s, send: {a: '${seq}'}}]", "[{every: 1s, send: {a: '${now}'}}]"))
                .noneMatch(other -> read(other).description().equals(usual));
    }

    @Test
    void theSecretsOfALoginAreNoPartOfWhatStepsAreKnownBy() {
        String steps =
                "[{http: {url: 'https://u:%1$s@%1$s.example/in?key=%1$s', headers: {X-Key: %1$s}, body: {password: %1$s}}}, {login: %1$s}]";

        assertThat(read(steps.formatted("one")).description())
                .isEqualTo(read(steps.formatted("two")).description());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            '${v}'        | 42            | 42
            '${v}'        | -1.5          | -1.5
            '${v}'        | 007           | "007"
            '${v}'        | 1e3           | "1e3"
            '${v}'        | 1234567890123456789 | "1234567890123456789"
            '${v:number}' | 1234567890123456789 | 1234567890123456789
            '${v:text}'   | 42            | "42"
            'n${v}'       | 42            | "n42"
            '$${v}'       | 42            | "${v}"
            '${v}'        | ${seq}        | "${seq}"
            '${v}'        | a","admin":"1 | "a\\",\\"admin\\":\\"1"
            '42'          | x             | "42"
            """)
    void aCellFillsAMessageAsOneValue(String template, String cell, String json) {
        Step.Exchange step = (Step.Exchange)
                read("[{send: [" + template + "]}]").onceJoined().get(0);
        ClientValues values = new ClientValues(0, new ClientData(List.of("v"), List.of(List.of(cell))), () -> 0);

        assertThat(PlainValues.json(requireNonNull(step.send()).fill(values))).isEqualTo("[" + json + "]");
    }

    private static Steps read(String steps) {
        return StepsReader.read(
                Documents.parse("steps: " + steps, Path.of("steps.yaml")).get("steps"));
    }
}
