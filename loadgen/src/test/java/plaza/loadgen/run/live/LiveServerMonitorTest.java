package plaza.loadgen.run.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.json.JsonMapper;
import com.sun.net.httpserver.HttpServer;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import okhttp3.Dns;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.endpoint.Trust;
import plaza.engine.internal.http.StatsJson;
import plaza.engine.internal.stats.SessionNote;
import plaza.engine.internal.transport.Framing;
import plaza.engine.internal.wire.Hello;
import plaza.engine.options.EngineOptions;
import plaza.engine.server.Server;
import plaza.loadgen.report.model.Outcome;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Reports;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.Workload;
import plaza.loadgen.spec.worlds.Town;

@Timeout(60)
class LiveServerMonitorTest {
    private final List<Runnable> cleanUps = new ArrayList<>();

    @AfterEach
    void cleanUp() {
        cleanUps.forEach(Runnable::run);
    }

    @Test
    void onlyStallsThatBeganBeforeTheLoadEndedAreNoted() throws IOException, InterruptedException {
        EngineOptions patient = EngineOptions.defaults().with("CloseStalledAfter", "60s");
        try (Server server = Server.of(Town.standard()).port(0).options(patient).start()) {
            LiveServerMonitor monitor = monitor(server.url());
            List<SessionNote> atEnd = List.of();
            try (Socket early = new Socket("127.0.0.1", server.port());
                    Socket late = new Socket()) {
                joinAndStall(early, server, 1);
                while (atEnd.isEmpty()) {
                    atEnd = endLoad(monitor);
                }
                late.connect(early.getRemoteSocketAddress());
                joinAndStall(late, server, 2);
            }
            awaitStalled(server, 0);

            assertThat(atEnd).singleElement().matches(note -> note.stallMicros() > 0);
            assertThat(finish(monitor)).hasSize(2).allMatch(note -> note.close() != null && note.stallMicros() == 0);
        }
    }

    @Test
    void aServerWithoutStatisticsFailsAThresholdThatTheOthersPass() throws IOException {
        try (Server server = Server.of(Town.standard()).port(0).start();
                DatagramSocket mute = new DatagramSocket(0, InetAddress.getByName("127.0.0.1"))) {
            LiveServerMonitor[] monitors = {monitor(server.url()), monitor("udp://127.0.0.1:" + mute.getLocalPort())};
            for (LiveServerMonitor monitor : monitors) {
                endLoad(monitor);
                finish(monitor);
            }

            Report report = Reports.judged(reportOf(monitors), "server.counters.frames_sent==0");
            assertThat(report.servers()).hasSize(2);
            assertThat(report.outcome()).isEqualTo(Outcome.FAILED);
        }
    }

    @Test
    void aServerWithoutStatisticsThatIsSilentAtTheEndIsLost() throws IOException {
        try (DatagramSocket mute = new DatagramSocket(0, InetAddress.getByName("127.0.0.1"))) {
            LiveServerMonitor monitor = monitor("udp://127.0.0.1:" + mute.getLocalPort());
            monitor.checkSilence(Duration.ofSeconds(1).toNanos(), 0);
            assertThat(reportOf(monitor).valid()).isTrue();

            monitor.checkSilence(Duration.ofSeconds(3).toNanos(), 0);
            assertThat(reportOf(monitor).invalidReasons())
                    .singleElement()
                    .asString()
                    .endsWith("last 3 s.");
        }
    }

    @Test
    void aPeakFromBeforeTheRunIsPointedOut() throws IOException, InterruptedException {
        try (Server server = Server.of(Town.standard()).port(0).start()) {
            try (Socket earlier = new Socket("127.0.0.1", server.port())) {
                joinAndStall(earlier, server, 1);
            }
            awaitStalled(server, 0);
            LiveServerMonitor monitor = monitor(server.url());
            endLoad(monitor);
            finish(monitor);

            assertThat(reportOf(monitor).notes()).singleElement().asString().contains("peak_bytes", "frame", "ingress");
        }
    }

    @Test
    void aLateReadingAtTheEndLeavesTheLevelsOfAnEarlierOneAndTheTotalsAndStallsOfTheLast() throws IOException {
        Semaphore answers = new Semaphore(1);
        LiveServerMonitor monitor = monitor(scriptedServer(answers, reading(0, 7), reading(5, 3), reading(6, 0)));

        assertThat(endLoad(monitor)).isEmpty();
        answers.release(2);
        assertThat(finish(monitor)).singleElement().matches(note -> note.stallMicros() == 6000);

        Report report = reportOf(monitor);
        assertThat(report.valid()).isTrue();
        assertThat(report.warnings()).singleElement().asString().contains("slow to give its statistics at the end");
        assertThat(report.servers().get(0).sessions()).hasValue(7);
        assertThat(report.servers().get(0).ticks()).hasValue(120);
    }

    @Test
    void withNoReadingAfterTheWarmUpTheSteadyFiguresAreAbsent() throws IOException {
        LiveServerMonitor monitor =
                monitor(scriptedServer(new Semaphore(4), reading(0, 0), "busy", reading(5, 7), reading(6, 0)));

        monitor.onWarm();
        endLoad(monitor);
        finish(monitor);

        Report report = reportOf(monitor);
        assertThat(report.valid()).isTrue();
        assertThat(report.warnings()).anyMatch(warning -> warning.contains("no statistics after the warm-up"));
        assertThat(report.servers().get(0).cpuCores()).isEmpty();
        assertThat(report.servers().get(0).steadyTickTime().samples()).isEmpty();
        assertThat(report.servers().get(0).cpuSeconds()).hasValue(3);
    }

    @Test
    void aServerThatNeverGivesItsLastReadingIsLost() throws IOException {
        LiveServerMonitor monitor = monitor(scriptedServer(new Semaphore(3), reading(0, 0), reading(5, 7), "busy"));

        endLoad(monitor);
        finish(monitor);

        assertThat(reportOf(monitor).invalidReasons())
                .singleElement()
                .asString()
                .contains("no longer answered at the end");
    }

    @Test
    void aServerThatPlazaStartedIsAskedAgainIfItsFirstAnswerFails() throws IOException {
        StatsPoller own = poller(scriptedServer(new Semaphore(2), "busy", reading(0, 0)), ServerSpec.defaults());
        StatsPoller other = poller(scriptedServer(new Semaphore(2), "busy", reading(0, 0)), null);

        assertThat(own.first().tickRateHz()).hasValue(20);
        assertThat(other.first()).isNull();
    }

    /** Of a 20 Hz server that uses half a core, and has one session that is stalled for a millisecond each second. */
    private static String reading(int seconds, int sessions) {
        return """
                {"tick_rate_hz": 20, "closed_count": 0, "uptime_seconds": %s, "ticks": %s, "cpu_seconds": %s, "sessions": %s,
                 "stalled": [{"id": 1, "stall_ms": %1$s}]}""".formatted(seconds, 20 * seconds, seconds / 2.0, sessions);
    }

    /** Gives the URL of a server whose {@code /stats} gives these bodies in turn, each once it has a permit. */
    private String scriptedServer(Semaphore permits, String... bodies) throws IOException {
        Iterator<String> next = List.of(bodies).iterator();
        HttpServer http = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        http.createContext("/", exchange -> {
            boolean isStats = exchange.getRequestURI().getPath().equals("/stats");
            permits.acquireUninterruptibly(isStats ? 1 : 0);
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write((isStats ? next.next() : "{}").getBytes(UTF_8));
            exchange.close();
        });
        http.start();
        cleanUps.add(() -> {
            permits.release(bodies.length);
            http.stop(0);
        });
        return "ws://127.0.0.1:" + http.getAddress().getPort();
    }

    private LiveServerMonitor monitor(String url) {
        return new LiveServerMonitor(poller(url, null), true);
    }

    private StatsPoller poller(String url, ServerSpec ownServer) {
        Target target = Target.parse(url);
        StatsPoller poller = new StatsPoller(
                target, new LivePlan(Workload.defaults(), List.of(target), "", Trust.usual(), ownServer), Dns.SYSTEM);
        cleanUps.add(poller::close);
        return poller;
    }

    private static List<SessionNote> endLoad(LiveServerMonitor monitor) {
        monitor.onLoadEnd();
        return monitor.takeNotes();
    }

    private static List<SessionNote> finish(LiveServerMonitor monitor) {
        monitor.onClientsLeft();
        return monitor.takeNotes();
    }

    private static Report reportOf(LiveServerMonitor... monitors) {
        Report.Builder report = Report.builder(Reports.run());
        Stream.of(monitors).forEach(monitor -> monitor.addTo(report));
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
