package plaza.engine.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import plaza.engine.client.Client;
import plaza.engine.client.ClientSettings;
import plaza.engine.server.Server;

/** The client on real sockets. */
@Timeout(60)
class ConnectTest {
    private static final ClientSettings ADA = ClientSettings.defaults().withName("ada");
    private static Path chain;
    private static Server server;

    @BeforeAll
    static void serve(@TempDir Path folder) throws Exception {
        X509Bundle bundle = new CertificateBuilder()
                .subject("CN=track")
                .addSanIpAddress("127.0.0.1")
                .setIsCertificateAuthority(true)
                .buildSelfSigned();
        chain = Files.writeString(folder.resolve("chain.pem"), "\uFEFF" + bundle.getCertificatePathPEM());
        Path key = Files.writeString(folder.resolve("key.pem"), bundle.getPrivateKeyPEM());
        server = Server.of(new Track())
                .port(0)
                .warnings(warning -> {})
                .tls(chain, key)
                .start();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ws", "wss", "tcp", "udp"})
    void aClientPlaysAndLeaves(String scheme) throws InterruptedException {
        String line = "é".repeat(450);
        List<String> lines = new ArrayList<>();
        GameClient client = connect(scheme, ADA);
        try (client) {
            client.onJoin(() -> client.send("say", line));
            client.onEvent("said", event -> lines.add(event.getText("line")));
            pollUntil(client, () -> !lines.isEmpty() && client.avatar().isPresent());

            assertThat(lines).containsExactly(line);
            assertThat(client.avatar().orElseThrow().getText("name")).isEqualTo("ada");
        }
        assertThat(client.poll()).isFalse();
        assertThat(client.lastDisconnection().orElseThrow().code()).isEqualTo(1000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ws", "tcp", "udp"})
    void aRefusalIsFinal(String scheme) throws InterruptedException {
        try (GameClient client = connect(scheme, ADA.withName("mallory"))) {
            pollUntil(client, () -> client.lastDisconnection().isPresent());

            assertThat(client.lastDisconnection()).contains(new Disconnection(4003, "wrong password", false));
            assertThat(client.poll()).isFalse();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ws", "tcp", "udp"})
    void aClientWhoseConnectionEndsResumes(String scheme) throws InterruptedException {
        List<String> heard = new ArrayList<>();

        try (GameClient client = connect(scheme, ADA)) {
            client.onJoin(() -> client.send("trip"));
            client.onClose(close -> heard.add("close " + close.code()));
            client.onResume(() -> heard.add("resume"));
            pollUntil(client, () -> heard.size() > 1);

            assertThat(heard).containsExactly("close 1011", "resume");
        }
    }

    @Test
    void aCertificateThatIsNotTrustedGetsNoHello() throws InterruptedException {
        try (GameClient client = GameClient.connect(server.url())) {
            pollUntil(
                    client,
                    () -> client.lastDisconnection().isPresent()
                            || client.schema().isPresent());

            assertThat(client.schema()).isEmpty();
            assertThat(client.lastDisconnection().orElseThrow().reason()).contains("certifica");
        }
    }

    @Test
    void aGatewayGetsTheWholeRequestAndIsAskedAgainOnlyIfItIsBusy() throws Exception {
        List<String> requests = new CopyOnWriteArrayList<>();
        HttpServer gateway = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        gateway.createContext("/", exchange -> {
            requests.add(String.join(
                    " ",
                    exchange.getRequestURI().toString(),
                    exchange.getRequestHeaders().getFirst("Cookie"),
                    exchange.getRequestHeaders().getFirst("Authorization")));
            exchange.sendResponseHeaders(requests.size() == 1 ? 503 : 401, -1);
            exchange.close();
        });
        gateway.start();
        String url = "http://a:b@127.0.0.1:" + gateway.getAddress().getPort() + "/my game/?room=7#top";
        try (GameClient client = GameClient.to(url)
                .header("Cookie", "a=1")
                .header("cookie", "b=2")
                .connect(ADA)) {
            pollUntil(client, () -> client.state() == Client.State.CLOSED);

            assertThat(requests).hasSize(2).containsOnly("/my%20game/?room=7 a=1; b=2 Basic YTpi");
            assertThat(client.lastDisconnection().orElseThrow().reason()).endsWith("HTTP 401");
        } finally {
            gateway.stop(0);
        }
    }

    @Test
    void whatCouldHaveNoEffectIsRefused() {
        assertThatThrownBy(() -> GameClient.connect("127.0.0.1:7700")).hasMessageContaining("ws://");
        assertThatThrownBy(() -> GameClient.to("tcp://127.0.0.1").header("Cookie", "a=1"))
                .hasMessageContaining("no effect");
        assertThatThrownBy(() -> GameClient.to("ws://127.0.0.1").trust(chain)).hasMessageContaining("no effect");
    }

    private static GameClient connect(String scheme, ClientSettings settings) {
        Connector connector = GameClient.to(scheme + "://127.0.0.1:" + server.port());
        return (scheme.equals("wss") ? connector.trust(chain) : connector).connect(settings);
    }

    private static void pollUntil(GameClient client, BooleanSupplier condition) throws InterruptedException {
        for (client.poll(); !condition.getAsBoolean(); client.poll()) {
            Thread.sleep(5);
        }
    }
}
