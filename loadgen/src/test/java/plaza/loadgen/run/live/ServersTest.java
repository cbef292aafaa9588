package plaza.loadgen.run.live;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import plaza.engine.internal.http.StatsJson;
import plaza.engine.internal.stats.SessionNote;
import plaza.engine.internal.transport.Framing;
import plaza.engine.internal.wire.Hello;
import plaza.engine.options.EngineOptions;
import plaza.engine.server.Server;
import plaza.loadgen.report.model.Outcome;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Reports;
import plaza.loadgen.spec.endpoint.Target;
import plaza.loadgen.spec.endpoint.Trust;
import plaza.loadgen.spec.workload.Workload;
import plaza.loadgen.spec.worlds.Town;

class ServersTest {
    @Test
    @Timeout(60)
    void onlyStallsThatBeganBeforeTheLoadEndedAreNoted() throws IOException, InterruptedException {
        EngineOptions patient = EngineOptions.defaults().with("CloseStalledAfter", "60s");
        try (Server server = Server.of(Town.standard()).port(0).options(patient).start();
                Servers servers = new Servers()) {
            watch(servers, server.url());
            ServerMonitor watch = servers.watches().get(0);

            try (Socket early = new Socket("127.0.0.1", server.port());
                    Socket late = new Socket()) {
                joinAndStall(early, server, 1);
                while (servers.stalledAtEnd(watch).isEmpty()) {
                    servers.markEnd();
                }
                late.connect(early.getRemoteSocketAddress());
                joinAndStall(late, server, 2);
            }
            awaitStalled(server, 0);
            servers.markLast();

            assertThat(servers.stalledAtEnd(watch)).singleElement().matches(note -> note.stallMicros() > 0);
            assertThat(servers.lastNotes(watch))
                    .hasSize(2)
                    .allMatch(note -> note.close() != null && note.stallMicros() == 0);
        }
    }

    @Test
    void aServerWithoutStatisticsFailsAThresholdThatTheOthersPass() throws IOException {
        try (Server server = Server.of(Town.standard()).port(0).start();
                DatagramSocket mute = new DatagramSocket(0, InetAddress.getByName("127.0.0.1"));
                Servers servers = new Servers()) {
            watch(servers, server.url(), "udp://127.0.0.1:" + mute.getLocalPort());
            servers.markEnd();
            servers.markLast();

            Report report = Reports.judged(reportOf(servers), "server.counters.frames_sent==0");
            assertThat(report.servers()).hasSize(2);
            assertThat(report.outcome()).isEqualTo(Outcome.FAILED);
        }
    }

    @Test
    void aServerWithoutStatisticsThatIsSilentAtTheEndIsLost() throws IOException {
        try (DatagramSocket mute = new DatagramSocket(0, InetAddress.getByName("127.0.0.1"));
                Servers servers = new Servers()) {
            watch(servers, "udp://127.0.0.1:" + mute.getLocalPort());
            servers.checkSilence(servers.watches().get(0), Duration.ofSeconds(1).toNanos(), 0);
            assertThat(reportOf(servers).valid()).isTrue();

            servers.checkSilence(servers.watches().get(0), Duration.ofSeconds(3).toNanos(), 0);
            assertThat(reportOf(servers).invalidReasons())
                    .singleElement()
                    .asString()
                    .endsWith("last 3 s.");
        }
    }

    @Test
    void aPeakFromBeforeTheRunIsPointedOut() throws IOException, InterruptedException {
        try (Server server = Server.of(Town.standard()).port(0).start();
                Servers servers = new Servers()) {
            try (Socket earlier = new Socket("127.0.0.1", server.port())) {
                joinAndStall(earlier, server, 1);
            }
            awaitStalled(server, 0);
            watch(servers, server.url());
            servers.markEnd();
            servers.markLast();

            assertThat(reportOf(servers).notes()).singleElement().asString().contains("peak_bytes", "frame", "ingress");
        }
    }

    private static void watch(Servers servers, String... urls) {
        servers.watch(new LivePlan(
                Workload.defaults(), Stream.of(urls).map(Target::parse).toList(), "", Trust.of(null), null));
    }

    private static Report reportOf(Servers servers) {
        Report.Builder report = Report.builder(Reports.run());
        servers.addTo(report);
        return report.build();
    }

    private static void joinAndStall(Socket socket, Server server, int stalled)
            throws IOException, InterruptedException {
        byte[] hello = new Hello(0, "mute", "", "", "").toBytes();
        DataOutputStream out = new DataOutputStream(socket.getOutputStream());
        out.writeInt(Framing.TCP_PREFACE);
        out.writeInt(hello.length);
        out.write(hello);
        awaitStalled(server, stalled);
    }

    private static void awaitStalled(Server server, int count) throws IOException, InterruptedException {
        while (true) {
            List<SessionNote> notes = StatsJson.readNotes(
                    new JsonMapper().readTree(server.statsJson()).path("stalled"));
            if (notes.size() == count && notes.stream().allMatch(note -> note.stallMicros() > 0)) {
                return;
            }
            Thread.sleep(20);
        }
    }
}
