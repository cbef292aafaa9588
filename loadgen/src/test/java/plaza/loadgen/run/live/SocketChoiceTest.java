package plaza.loadgen.run.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.netty.channel.epoll.Epoll;
import java.time.Duration;
import java.util.List;
import okhttp3.Dns;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.endpoint.Trust;
import plaza.engine.server.Server;
import plaza.engine.text.InputException;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.client.socket.IoUringSockets;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.run.live.SocketChoice.Kind;
import plaza.loadgen.spec.workload.Cohort;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;
import plaza.loadgen.spec.worlds.Town;

@Timeout(60)
class SocketChoiceTest {
    private static final int CLIENTS = 8;

    @ParameterizedTest
    @CsvSource({"io_uring, ws", "io_uring, tcp", "io_uring, udp", "epoll, ws", "nio, tcp"})
    void clientsJoinVerifyAndLeaveOnEachInterfaceAndTheReportNamesIt(String sockets, String scheme) {
        assumeTrue(sockets.equals("nio") || Epoll.isAvailable());
        assumeTrue(!sockets.equals("io_uring") || IoUringSockets.obstacle().isEmpty());
        try (Server server = Server.of(Town.standard()).port(0).start()) {
            Report report = LiveRun.run(
                    plan(scheme + "://127.0.0.1:" + server.port(), "healthy"),
                    ClientHooks.NONE,
                    Supervisor.NONE,
                    Dns.SYSTEM,
                    SocketChoice.forced(sockets));

            assertThat(report.generator().orElseThrow().sockets()).isEqualTo(sockets);
            assertThat(report.total().count(Clients.JOINED)).isEqualTo(CLIENTS);
            assertThat(report.total().count(Counter.DIVERGENCES)).isZero();
            assertThat(report.total().count(Counter.FRAMES)).isGreaterThan(CLIENTS);
            assertThat(report.total().count(Counter.RECONNECTS)).isZero();
        }
    }

    @Test
    void ioUringIsChosenForClientsThatAlwaysRead() {
        assumeTrue(IoUringSockets.obstacle().isEmpty());

        assertThat(SocketChoice.of(plan("ws://127.0.0.1:1", "healthy=9,hidden=1"), ClientHooks.NONE)
                        .kind())
                .isEqualTo(Kind.IO_URING);
    }

    @ParameterizedTest
    @CsvSource({"ws, slow", "tcp, wedged", "udp, healthy", "wss, healthy"})
    void itIsNotChosenWhereItWouldReadAheadOrGainsNothing(String scheme, String cohort) {
        assertThat(SocketChoice.of(plan(scheme + "://127.0.0.1:1", cohort), ClientHooks.NONE)
                        .kind())
                .isNotEqualTo(Kind.IO_URING);
    }

    @Test
    void anUnknownInterfaceIsRefusedWithTheChoices() {
        assertThatThrownBy(() -> SocketChoice.forced("kqueue"))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("kqueue", "io-uring", "epoll", "nio");
    }

    private static LivePlan plan(String url, String mix) {
        Workload workload = Workload.defaults()
                .withCohorts(Cohort.parseMix(mix, List.of()))
                .withStages(Stages.of(CLIENTS, Duration.ZERO, Duration.ofSeconds(1)));
        return new LivePlan(workload, List.of(Target.parse(url)), "", Trust.usual(), null);
    }
}
