package plaza.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import plaza.cli.Invocation;

class ArrivalCommandsTest {
    private static final String SIMULATE = "simulate --entities 2000 -o Workers=1";

    @TempDir
    Path folder;

    @Test
    void aSeedGivesTheSameBytesAndACaptureReplaysThem() throws IOException {
        String load =
                SIMULATE + " --arrival-rate 4/s --stay 1s..2s --duration 15s --mix healthy,lossy --json --capture ";
        JsonNode first = json(load + folder.resolve("a.cap"));
        json(load + folder.resolve("b.cap"));
        JsonNode offline = json("replay --json " + folder.resolve("a.cap"));
        json("replay --json --engine " + folder.resolve("a.cap") + " --capture " + folder.resolve("c.cap"));

        assertThat(run("diff " + folder.resolve("a.cap") + " " + folder.resolve("b.cap"))
                        .exit())
                .isZero();
        assertThat(run("diff " + folder.resolve("a.cap") + " " + folder.resolve("c.cap"))
                        .exit())
                .isZero();
        for (String figure :
                List.of("/counters", "/histograms/join_time", "/run/plan", "/run/warm_up_ms", "/clients/joined")) {
            assertThat(offline.at(figure)).as(figure).isEqualTo(first.at(figure));
        }
    }

    @Test
    void aScenarioChangesTheRateByStagesAndASavedReportStillSaysSo() throws IOException {
        Path scenario = Files.writeString(folder.resolve("storm.yaml"), """
                stay: 2s
                stages:
                  - {duration: 2s, arrival_rate: 600/m}
                  - {duration: 3s}
                """);
        run(SIMULATE + " --scenario " + scenario + " --out " + folder.resolve("storm.json"));

        assertThat(run("report " + folder.resolve("storm.json")).out().replaceAll("\\s+", " "))
                .contains("40 of 40 clients joined", "arriving at 10/s, and staying 2s (about 20 at once)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --arrival-rate 5 --stay 1s --clients 9 |                | either the clients or the rate
            --arrival-rate 5                       |                | Give --stay
            --stay 5s                              |                | Give --arrival-rate
            --arrival-rate 5 --stay 9s..2s         |                | shorter time first
            --arrival-rate 0 --stay 1s             |                | makes 0 arrivals
            --arrival-rate 5/0s --stay 1s          |                | An arrival rate is from 0
            --arrival-rate 9000 --stay 1h --duration 1h |           | the limit is 1000000
            --clients 9   | {arrival_rate: 5, stay: 1s}             | either the clients or the rate
            --duration 9s | {stay: 1s, stages: [{duration: 9s, arrival_rate: 5}]} | stages of its own
            --seed 1      | {stay: 1s, stages: [{duration: 9s, clients: 5}]}      | arrive at a rate
            --seed 1      | {stay: 1s, stages: [{duration: 9s, arrival_rate: 5, clients: 5}]} | Use one in all
            """)
    void aLoadThatContradictsItselfIsRefused(String flags, @Nullable String scenario, String advice)
            throws IOException {
        String file = scenario == null ? "" : " --scenario " + Files.writeString(folder.resolve("run.yaml"), scenario);

        Invocation refused = run(SIMULATE + " " + flags + file);

        assertThat(refused.exit()).isEqualTo(2);
        assertThat(refused.err()).contains(advice);
    }

    private static JsonNode json(String line) throws IOException {
        Invocation run = run(line);
        assertThat(run.exit()).as(run.err()).isZero();
        return new ObjectMapper().readTree(run.out());
    }

    private static Invocation run(String line) {
        return Invocation.of(line.split(" ", -1));
    }
}
