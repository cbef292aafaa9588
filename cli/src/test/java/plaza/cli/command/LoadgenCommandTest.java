package plaza.cli.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import plaza.cli.Invocation;
import plaza.cli.process.Exit;
import plaza.engine.api.WorldSettings;
import plaza.engine.options.EngineOptions;
import plaza.engine.server.Server;
import plaza.loadgen.spec.worlds.Town;

/** The generator on real sockets, against a server in this JVM. Nothing here depends on how fast the machine is. */
class LoadgenCommandTest {
    private static final WorldSettings VILLAGE = new WorldSettings(1, 2000, null, null);

    @ParameterizedTest
    @ValueSource(strings = {"ws", "tcp", "udp"})
    void bothSidesAgreeOnFramesAndBytesAndEveryMirrorIsVerified(String transport) throws IOException {
        try (Server server = serve(EngineOptions.defaults())) {
            JsonNode report = load(transport, server, "--clients=20", "--duration=1s");
            JsonNode stats = new ObjectMapper().readTree(server.statsJson());

            assertThat(report.at("/clients/joined").asInt()).isEqualTo(20);
            assertThat(report.at("/counters/frames").asLong())
                    .isEqualTo(stats.at("/counters/frames_sent").asLong());
            assertThat(report.at("/counters/bytes").asLong())
                    .isEqualTo(stats.at("/counters/bytes_sent").asLong());
            assertThat(report.at("/counters/value_checks").asLong()).isPositive();
            assertThat(report.at("/counters/divergences").asLong()).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ws", "tcp", "udp"})
    @Execution(CONCURRENT)
    void theServersNotesGiveTheStallsOfClientsThatNeverRead(String transport) throws IOException {
        try (Server server = serve(EngineOptions.defaults().with("CloseStalledAfter", "1s"))) {
            JsonNode wedged = load(transport, server, "--clients=3", "--mix=wedged", "--ramp=0s", "--duration=9s");

            assertThat(wedged.at("/clients/closed/1013").asInt()).isEqualTo(3);
            assertThat(wedged.at("/histograms/stall_run/max").asDouble()).isGreaterThan(990);
        }
    }

    @Test
    void aServerThatCannotBeReachedIsTrouble() throws IOException {
        // A port that is bound and not listening refuses, and nothing else can take it meanwhile.
        try (Socket holder = new Socket()) {
            holder.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            Invocation run = Invocation.of("loadgen", "ws://127.0.0.1:" + holder.getLocalPort(), "--clients=2");

            assertThat(run.exit()).isEqualTo(Exit.TROUBLE);
            assertThat(run.err()).contains("Cannot reach", "plaza serve");
        }
    }

    @Test
    void theSteadyFiguresCountTheClientsThatJoinedInTheWarmUp() throws IOException {
        Invocation run = Invocation.of(
                "simulate",
                "--clients=10",
                "--entities=100",
                "--mix=healthy=9,drift=1",
                "--threshold=steady:clients.joined==10",
                "--json");

        assertThat(run.exit()).as(run.out()).isZero();
        assertThat(new ObjectMapper()
                        .readTree(run.out())
                        .at("/steady/rates/affected_share")
                        .asDouble())
                .isEqualTo(0.1);
    }

    @Test
    void aFailedThresholdShowsTheMeasuredValue() {
        Invocation run = Invocation.of(
                "simulate",
                "--clients=2",
                "--entities=100",
                "--duration=1s",
                "--latency=70ms",
                "--threshold=frame_latency.p50<50ms");

        assertThat(run.exit()).isEqualTo(Exit.THRESHOLD_FAILED);
        assertThat(run.out()).contains("70 ms");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --threshold=frame_latncy.p99<1s   | frame_latency
            --threshold=frame_latency.p101<1s | p101
            --threshold=hidden:rebuilds==0    | hidden
            --mix=helthy=1                    | healthy
            --duration=20                     | 20s
            --clients=0                       | at least one client
            --reorder=5%                      | udp
            --world=crowd                     | running already
            --transport=udp                   | running already
            """)
    void aMistakeIsFoundBeforeTheFirstConnection(String flag, String hint) throws IOException {
        try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Invocation run = Invocation.of("loadgen", "ws://127.0.0.1:" + listener.getLocalPort(), flag);

            assertThat(run.exit()).isEqualTo(Exit.TROUBLE);
            assertThat(run.err()).contains(hint);
            listener.setSoTimeout(1);
            assertThatThrownBy(listener::accept).isInstanceOf(SocketTimeoutException.class);
        }
    }

    private static Server serve(EngineOptions options) {
        return Server.of(Town.standard())
                .settings(VILLAGE)
                .options(options)
                .port(0)
                .start();
    }

    private static JsonNode load(String transport, Server server, String... flags) throws IOException {
        String[] arguments = Stream.concat(
                        Stream.of("loadgen", transport + "://127.0.0.1:" + server.port(), "--json"), Stream.of(flags))
                .toArray(String[]::new);
        Invocation run = Invocation.of(arguments);
        assertThat(run.exit()).as(run.err()).isIn(Exit.OK, Exit.INVALID_MEASUREMENT);
        return new ObjectMapper().readTree(run.out());
    }
}
