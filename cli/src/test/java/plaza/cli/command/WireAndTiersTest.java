package plaza.cli.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import plaza.cli.Invocation;
import plaza.engine.server.Server;
import plaza.loadgen.spec.worlds.Town;

/** The choice of a frame's encoding, and distance tiers, from the command line to the report and the capture. */
class WireAndTiersTest {
    private static final String RUN = "simulate --clients 4 --entities 4000 --duration 3s";
    private static final String STALENESS = "/histograms/far_staleness";
    private static final Invocation SAME = new Invocation(0, "", "");

    private final Workspace work;

    WireAndTiersTest(@TempDir Path folder) {
        work = new Workspace(folder);
    }

    @ParameterizedTest
    @CsvSource({"town, ws", "town, udp", "erratic, ws", "erratic, udp"})
    void bothWiresGiveTheSameStateAndTheSecondInFewerBytes(String world, String transport) {
        String run = RUN + " --latency 30ms --world " + world + " --transport " + transport;
        JsonNode plain = work.json(run + " --wire 1 --capture @plain");
        JsonNode compact = work.json(run + " --capture @compact");

        assertThat(work.plaza("diff @plain @compact")).isEqualTo(SAME);
        assertThat(work.plaza("diff --by bytes @plain @compact").out()).contains("wire differs: 1 against 2");
        assertThat(bytesOf(compact)).isLessThan(bytesOf(plain));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "2"})
    void theReportTheCaptureAndEveryReplayKeepTheWire(String wire) throws IOException {
        work.write("run.yaml", "wire: " + wire);

        assertThat(wireOf(work.json(RUN + " --scenario @run.yaml --capture @a")))
                .isEqualTo(wire);

        assertThat(work.json("capture info @a").path("wire").asText()).isEqualTo(wire);
        assertThat(work.out("capture dump @a --kind welcome")).contains("wire=" + wire);
        assertThat(wireOf(work.json("replay @a"))).isEqualTo(wire);
        assertThat(wireOf(work.json("replay @a --engine --capture @b"))).isEqualTo(wire);
        assertThat(work.plaza("diff --by bytes @a @b")).isEqualTo(SAME);
    }

    @Test
    void aReplayToAServerKeepsTheWire() {
        work.out("simulate --clients 2 --entities 100 --duration 1s --wire 1 --capture @a");

        try (Server server = Server.of(Town.standard()).port(0).start()) {
            Invocation replay = work.plaza("replay @a --json --speed 2 --to " + server.url());

            assertThat(wireOf(Workspace.parse(replay.out()))).isEqualTo("1");
        }
    }

    @Test
    void aComparisonWarnsOfAnotherWireAndCountsAReportThatNamesNoneAsTheFirst() throws IOException {
        ObjectNode plain = (ObjectNode) work.json(RUN + " --wire 1 --out @plain.json");
        plain.withObject("/run/workload").remove("wire");
        work.write("unnamed.json", plain.toString());
        work.out(RUN + " --out @compact.json");

        assertThat(work.json("compare @unnamed.json @plain.json").get("warnings"))
                .isEmpty();
        assertThat(work.out("compare @unnamed.json @compact.json")).contains("wire: 1 against 2");
    }

    @Test
    void tiersSaveBytesAtAStalenessOfThreeTicksAndAreReplayed() {
        JsonNode whole = work.json(RUN);
        JsonNode tiered = work.json(RUN + " --tiers --capture @a --threshold divergences==0");

        assertThat(bytesOf(tiered)).isLessThan(bytesOf(whole));
        assertThat(tiered.at("/counters/value_checks").asInt()).isPositive();
        assertThat(tiered.at("/run/workload/tiers").asText()).isEqualTo("on");
        assertThat(tiered.at(STALENESS + "/p50").asDouble()).isCloseTo(150, within(0.2));
        assertThat(tiered.at(STALENESS + "/max").asDouble()).isCloseTo(150, within(0.2));
        assertThat(whole.toString()).doesNotContain("far_staleness", "tiers");
        assertThat(work.out(RUN)).doesNotContain("far_staleness");

        assertThat(work.json("replay @a").at(STALENESS)).isEqualTo(tiered.at(STALENESS));
        work.out("replay @a --engine --capture @b");
        assertThat(work.plaza("diff --by bytes @a @b")).isEqualTo(SAME);
        assertThat(work.out("replay @a --engine --tiers=false --json")).doesNotContain("far_staleness", "tiers");
    }

    @Test
    void lostFramesMakeFarEntitiesStaler() throws IOException {
        work.write("run.yaml", "server: {tiers: on}\ntransport: udp\nlink: {loss: 20%}");
        work.out(RUN + " --scenario @run.yaml --out @run.json");

        work.out("report @run.json --threshold far_staleness.max>300ms --threshold divergences==0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            simulate --wire 3                                 | --wire: There is no wire '3'
            loadgen ws://127.0.0.1:1/ --protocol json --wire 2 | 'wire' has no effect on the protocol json
            loadgen ws://127.0.0.1:1/ --tiers                 | --tiers would have no effect on a server that is running
            simulate --tiers --wire 1                         | only wire 2 has tiers
            loadgen --tiers --wire 1                          | only wire 2 has tiers
            measure SharedClusterBlocks --tiers               | only wire 2 has tiers
            simulate --tiers --world class:plaza.cli.Lamps    | Session.setDistanceTiers
            """, quoteCharacter = '"')
    void aChoiceThatCannotWorkIsRefusedWithTheReason(String line, String reason) {
        Invocation run = work.plaza(line);

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains(reason);
    }

    private static String wireOf(JsonNode report) {
        return report.at("/run/workload/wire").asText();
    }

    private static long bytesOf(JsonNode report) {
        return report.at("/counters/bytes").asLong();
    }
}
