package plaza.loadgen.run.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.util.NetUtil;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import okhttp3.Dns;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.Schema;
import plaza.engine.client.Client;
import plaza.engine.client.ClientListener;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.endpoint.Trust;
import plaza.engine.internal.stats.Stat;
import plaza.engine.server.Server;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.run.Progress;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.run.live.ReverseProxy.Choice;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;
import plaza.loadgen.spec.worlds.Town;

@Timeout(60)
class SeveralServersTest {
    private static final int CLIENTS = 8;

    private final List<Server> servers = new ArrayList<>();

    @AfterEach
    void stopServers() {
        servers.forEach(Server::close);
    }

    @Test
    void aNameSpreadsItsClientsEvenlyOverTheAddressesThatListen() {
        int port = serve("127.0.0.1", 0).port();
        serve("127.0.0.3", port);

        Report report = load("ws://game_server:" + port, 1, Supervisor.NONE, "127.0.0.3", "127.0.0.2", "127.0.0.1");

        assertThat(joinsByServer(report)).containsExactly(4.0, 4.0);
        assertThat(report.servers())
                .extracting(server -> server.target().split(" ", 2)[1])
                .containsExactly("(127.0.0.1)", "(127.0.0.3)");
        assertThat(report.warnings()).anyMatch(warning -> warning.endsWith("got no clients: 127.0.0.2."));
    }

    @Test
    void aNameWithBothIpVersionsReachesAServerThatHasOne() {
        Report report = load("ws://localhost:" + serve("127.0.0.1", 0).port(), 1, Supervisor.NONE, "::1", "127.0.0.1");

        assertThat(joinsByServer(report)).containsExactly(8.0);
        assertThat(report.warnings()).noneMatch(warning -> warning.contains("addresses"));
    }

    @ParameterizedTest
    @CsvSource({"tcp, 1", "udp, 3"})
    void clientsMoveOnFromAnAddressThatStopsListening(String scheme, int seconds) {
        int port = serve("127.0.0.1", 0).port();
        Server second = serve("127.0.0.2", port);
        ClientHooks stopsSecond = new ClientHooks() {
            @Override
            public void check(Schema schema) {
                second.close();
            }

            @Override
            public ClientListener follow(int id, Supplier<Client> client, ClientListener meter) {
                return meter;
            }
        };

        Report report = LiveRun.run(
                plan(scheme + "://two.test:" + port, seconds),
                stopsSecond,
                Supervisor.NONE,
                resolver("127.0.0.1", "127.0.0.2"));

        assertThat(report.total().count(Clients.JOINED)).isEqualTo(CLIENTS);
        assertThat(report.warnings())
                .anyMatch(warning -> warning.contains("(127.0.0.2) gave no statistics at the end"));
    }

    @Test
    void eachServerBehindALoadBalancerHasItsOwnFigures() throws IOException {
        List<Server> pair = List.of(serve("127.0.0.1", 0), serve("127.0.0.1", 0));
        AtomicInteger upgrades = new AtomicInteger();
        AtomicInteger readings = new AtomicInteger();
        Function<String, Choice> threeToOne = request ->
                Choice.of(pair.get((ReverseProxy.isUpgrade(request) ? upgrades : readings).getAndIncrement() % 4 / 3));
        try (ReverseProxy balancer = new ReverseProxy(threeToOne)) {
            Report report = load("ws://" + balancer.address(), 1, Supervisor.NONE, "127.0.0.1");

            assertThat(joinsByServer(report)).containsExactly(6.0, 2.0);
            assertThat(report.warnings()).anyMatch(warning -> warning.contains("leads to several servers"));
            assertThat(serverFaults(report)).isEmpty();
        }
    }

    @Test
    void theClientsFindAServerThatTheRoutesNeverReach() throws IOException, InterruptedException {
        Server first = serve("127.0.0.1", 0);
        Thread.sleep(500);
        Server hidden = serve("127.0.0.1", 0);
        AtomicInteger upgrades = new AtomicInteger();
        try (ReverseProxy balancer = new ReverseProxy(request ->
                Choice.of(ReverseProxy.isUpgrade(request) && upgrades.getAndIncrement() % 2 == 0 ? hidden : first))) {
            Report report = load("ws://" + balancer.address(), 2, Supervisor.NONE, "127.0.0.1");

            assertThat(joinsByServer(report)).containsExactly(4.0, Double.NaN);
            assertThat(report.warnings()).anyMatch(warning -> warning.contains("leads to several servers"));
        }
    }

    @Test
    void aServerThatJoinsALoadBalancerDuringTheRunIsNoRestart() throws IOException {
        List<Server> pool = new CopyOnWriteArrayList<>(List.of(serve("127.0.0.1", 0)));
        AtomicInteger turn = new AtomicInteger();
        try (ReverseProxy balancer =
                new ReverseProxy(request -> Choice.of(pool.get(turn.getAndIncrement() % pool.size())))) {
            Report report = load(
                    "ws://" + balancer.address(),
                    2,
                    afterOneSecond(() -> pool.add(serve("127.0.0.1", 0))),
                    "127.0.0.1");

            assertThat(serverFaults(report)).isEmpty();
            assertThat(joinsByServer(report)).containsExactly(8.0, Double.NaN);
        }
    }

    @Test
    void aServerThatIsStartedAgainIsNoLoadBalancer() {
        Server first = serve("127.0.0.1", 0);
        int port = first.port();

        Report report = load(
                first.url(),
                2,
                afterOneSecond(() -> {
                    first.close();
                    serve("127.0.0.1", port);
                }),
                "127.0.0.1");

        assertThat(serverFaults(report)).singleElement().asString().endsWith("it was started again during the run.");
        assertThat(report.warnings()).noneMatch(warning -> warning.contains("several servers"));
    }

    private Server serve(String host, int port) {
        Server server = Server.of(Town.standard())
                .settings(new WorldSettings(1, 50, null, null))
                .host(host)
                .port(port)
                .start();
        servers.add(server);
        return server;
    }

    private static Supervisor afterOneSecond(Runnable action) {
        return new Supervisor() {
            @Override
            public void onProgress(Progress progress) {
                if (progress.elapsed().equals(Duration.ofSeconds(1))) {
                    action.run();
                }
            }
        };
    }

    private static Report load(String url, int seconds, Supervisor supervisor, String... addresses) {
        return LiveRun.run(plan(url, seconds), ClientHooks.NONE, supervisor, resolver(addresses));
    }

    private static LivePlan plan(String url, int seconds) {
        Workload workload =
                Workload.defaults().withStages(Stages.of(CLIENTS, Duration.ZERO, Duration.ofSeconds(seconds)));
        return new LivePlan(workload, List.of(Target.parse(url)), "", Trust.usual(), null);
    }

    private static Dns resolver(String... addresses) {
        return host -> Stream.of(addresses)
                .map(NetUtil::createInetAddressFromIpAddressString)
                .toList();
    }

    private static List<Double> joinsByServer(Report report) {
        return report.servers().stream()
                .map(server -> server.count(Stat.SESSIONS_JOINED).orElse(Double.NaN))
                .toList();
    }

    private static List<String> serverFaults(Report report) {
        return report.invalidReasons().stream()
                .map(Object::toString)
                .filter(reason -> reason.contains("was lost"))
                .toList();
    }
}
