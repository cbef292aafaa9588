package plaza.loadgen.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.internal.support.text.Names;
import plaza.engine.options.EngineOptions;
import plaza.engine.text.InputException;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.run.simulated.Simulation;
import plaza.loadgen.spec.server.ServerConfigs;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.FaultSchedule;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Tokens;
import plaza.loadgen.spec.workload.Workload;
import plaza.loadgen.spec.worlds.Town;

class ScenarioFilesTest {
    private static final Path ROOT = Path.of("..");

    @TempDir
    Path folder;

    @Test
    void theManualsScenarioMeansWhatItSays() throws IOException {
        String manual = Files.readString(ROOT.resolve("docs/scenarios.md"));
        Scenario scenario = read(manual.split("```yaml\n")[1].split("```")[0]);

        assertThat(scenario.transport()).isEqualTo(Transport.UDP);
        assertThat(scenario.server().options().get(EngineOptions.ENTER_BUDGET_PER_FRAME))
                .isEqualTo(200);
        assertThat(scenario.workload().description())
                .containsEntry("stages", "10s to 200, 1m to 200, 10s to 0")
                .containsEntry(
                        "cohort commuters",
                        "share 20, pause for 8s every 40s, loss=5% latency=120ms jitter=20ms, sends [steer at 10.0 Hz {heading=walk from 0.0 to 3.0 by 0.1}]");
    }

    @Test
    void theSchemaListsTheKeysThatAreRead() throws IOException {
        JsonNode schema = new ObjectMapper()
                .readTree(ROOT.resolve("docs/scenario.schema.json").toFile());
        Map<String, List<String>> keys = new HashMap<>(Map.of(
                "server",
                ServerConfigs.KEYS,
                "stage",
                StagesReader.STAGE_KEYS,
                "cohort",
                CohortReader.KEYS,
                "step",
                StepsReader.KEYS,
                "http",
                HttpStepReader.KEYS,
                "link",
                CohortReader.LINK_KEYS,
                "command",
                CommandReader.KEYS,
                "argument",
                CommandReader.ARGUMENT_KEYS));
        Stream.of(FaultSchedule.Kind.values())
                .forEach(trouble -> keys.put(Names.of(trouble), CohortReader.keysOf(trouble)));

        assertThat(schema.get("properties").fieldNames())
                .toIterable()
                .containsExactlyInAnyOrderElementsOf(ScenarioFiles.KEYS);
        keys.forEach((name, expected) -> assertThat(
                        schema.at("/$defs/" + name + "/properties").fieldNames())
                .toIterable()
                .containsExactlyInAnyOrderElementsOf(expected));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            cohorts:\\n  a:\\n    pauze: {}                                   | 3 | pause
            clients: 5\\nduration: 20                                         | 2 | 20s
            clients: 5\\nstages: [{duration: 1s, clients: 1}]                 | 1 | either stages
            cohorts:\\n  helthy: 5                                            | 2 | healthy
            cohorts:\\n  steady: {share: 1}                                   | 2 | cannot be named
            cohorts:\\n  a:\\n    pause: {for: 9s, every: 2s}                 | 3 | longer than
            seed: 1\\nlink: {loss: 150%}                                      | 2 | 100%
            seed: 1\\nthresholds: [frame_latency.p101<1s]                     | 2 | p101
            cohorts:\\n  a:\\n    commands: [stear]                           | 3 | steer
            cohorts:\\n  a:\\n    commands: [{name: steer, arguments: {heading: 9}}] | 3 | Keep it from
            server:\\n  thresholds: [divergences==0]                          | 2 | belongs at the top level
            cohorts:\\n  a: {latency: 5ms}                                    | 2 | belongs under 'link'
            cohorts:\\n  healthy: 1\\n  thresholds: [divergences==0]           | 3 | belongs at the top level
            cohorts:\\n  a: {every: 5s}                                       | 2 | under a cohort's 'pause' or
            seed: 1\\nTickRate: 30                                            | 2 | belongs under 'server'
            seed: 1\\nbase: &base {share: 1}                                  | 2 | starts with x-
            """)
    void aMistakeNamesItsFileLineAndFix(String text, int line, String hint) {
        assertThatThrownBy(() -> read(text.replace("\\n", "\n"))
                        .workload()
                        .check(Town.standard().declare(WorldSettings.defaults())))
                .isInstanceOf(InputException.class)
                .hasMessageMatching("(?s).*run\\.yaml(:|, line )" + line + "\\b.*")
                .hasMessageContaining(hint);
    }

    @Test
    void eachClientLogsInWithItsOwnTokenAndTooFewAreRefused() throws IOException {
        List<String> logins = Tokens.readAll(
                Files.write(
                        folder.resolve("tokens.txt"),
                        "ann\r\n\r\n\"bo\"\r\n cy \r\n".getBytes(StandardCharsets.UTF_16)),
                warning -> {});
        Workload load = Workload.defaults()
                .withStages(Stages.of(3, null, Duration.ofSeconds(1)))
                .withLogins(logins);
        World doorman = new World() {
            @Override
            public Schema declare(WorldSettings settings) {
                return Schema.of("club", Space.of(0, 0, 1, 1, 1), EntityType.of("guest"));
            }

            @Override
            public void tick(Scene scene) {}

            @Override
            public void admit(Scene scene, Session session) {
                if (!Set.of("0 ann", "2 cy").contains(session.name() + " " + session.login())) {
                    session.refuse("not on the list");
                }
            }
        };

        Report report =
                Simulation.run(doorman, ServerSpec.defaults(), load, Transport.WS, ClientHooks.NONE, Supervisor.NONE);

        assertThat(report.total().count(Clients.JOINED)).isEqualTo(2);
        assertThat(report.invalidReasons()).singleElement().asString().contains("4003, not on the list");
        assertThatThrownBy(() -> load.withStages(Stages.of(4, null, Duration.ofSeconds(1))))
                .hasMessageContaining("3 tokens for 4 clients");
    }

    @Test
    void cohortsShareSettingsThroughAnchors() throws IOException {
        Scenario merged = read("""
    x-common: &common {healthy: 9}
    cohorts:
      <<: *common
      phones: &phones {share: 2, link: {latency: 80ms}}
      tablets: {<<: *phones, share: 1}
    """);
        Scenario written = read(
                "cohorts: {healthy: 9, phones: {share: 2, link: {latency: 80ms}}, tablets: {link: {latency: 80ms}}}");

        assertThat(merged.workload().cohorts()).isEqualTo(written.workload().cohorts());
    }

    @Test
    void anEmptyFileIsNotTakenForTheDefaults() {
        assertThatThrownBy(() -> read("")).hasMessageContaining("is empty");
    }

    private Scenario read(String text) throws IOException {
        return ScenarioFiles.read(Files.writeString(folder.resolve("run.yaml"), text), Scenario.defaults());
    }
}
