package plaza.engine.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.ConnectException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import plaza.engine.capture.CaptureSettings;
import plaza.engine.internal.capture.CaptureReader;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.MessageType;
import plaza.engine.internal.wire.Probe;
import plaza.engine.text.InputException;

class ListeningTest {
    @Test
    void aServerListensOnLoopbackWithoutAWarningAndSaysWhenItStops() throws InterruptedException {
        List<String> warnings = new CopyOnWriteArrayList<>();
        Server server = Yard.server().warnings(warnings::add).start();
        try (Caller caller = new Caller(server)) {
            try (server) {
                caller.join();
            }

            assertThat(caller.closeCode()).isEqualTo(Close.SHUTTING_DOWN);
        }
        assertThat(server.url()).isEqualTo("ws://127.0.0.1:" + server.port() + "/");
        assertThat(warnings).isEmpty();
    }

    @Test
    void aServerOutlivesAWarningHandlerThatThrows() throws InterruptedException {
        Yard yard = new Yard();
        yard.bitesVisitors = true;
        ServerBuilder builder = Server.of(yard).port(0).warnings(warning -> {
            throw new IllegalStateException("the log is full");
        });
        try (Server server = builder.start();
                Caller bitten = new Caller(server);
                Caller next = new Caller(server)) {
            assertThat(bitten.send(Caller.hello("", "")).closeCode()).isEqualTo(Close.OUR_FAULT);

            yard.bitesVisitors = false;
            next.join();
            assertThat(server.stopped().toCompletableFuture()).isNotDone();
        }
    }

    @Test
    void aTickThatThrowsIsLoggedAndClosesThePortAndMarksTheCapture(@TempDir Path folder) {
        List<String> warnings = new CopyOnWriteArrayList<>();
        Path file = folder.resolve("capture");
        Yard yard = new Yard();
        try (Server server = Server.of(yard)
                .port(0)
                .warnings(warnings::add)
                .capture(CaptureSettings.of(file))
                .start()) {
            yard.isBroken = true;

            assertThatThrownBy(server.stopped().toCompletableFuture()::join).hasMessageContaining("the gate is open");
            assertThat(warnings).singleElement().asString().contains("the gate is open", "Yard.tick");
            assertThatThrownBy(() -> new Socket("127.0.0.1", server.port()).close())
                    .isInstanceOf(ConnectException.class);
        }
        try (CaptureReader capture = CaptureReader.open(file)) {
            capture.forEach(event -> {});
            assertThat(capture.incompleteness()).isPresent();
        }
    }

    @Test
    void aPortInUseIsNamedWithTheFix() {
        try (Server first = Yard.server().start()) {
            assertPortIsRefused(first.port(), "(TCP)");
            assertThat(Http.get(first, "/healthz").statusCode()).isEqualTo(200);
        }
    }

    @Test
    void aPortInUseOnlyForUdpIsRefusedToo() throws IOException {
        try (DatagramSocket other = new DatagramSocket(0, InetAddress.getByName("127.0.0.1"))) {
            assertPortIsRefused(other.getLocalPort(), "(UDP)");
        }
    }

    @Test
    void ipv6LoopbackServesSessionsAndRoutes() throws IOException, InterruptedException {
        assumeTrue(NetworkInterface.getByInetAddress(InetAddress.getByName("::1")) != null, "There is no IPv6 here.");
        try (Server server = Yard.server().host("::1").start()) {
            assertThat(server.url()).startsWith("ws://[::1]:");
            assertServes(Http.CLIENT, server.url());
        }
    }

    @Test
    void aUdpClientWhosePortChangesKeepsItsSession() throws IOException {
        try (Server server = Yard.server().start();
                UdpCaller caller = new UdpCaller(server)) {
            caller.join();
            caller.changePort();
            caller.send(Probe.reply(0));
            caller.await(MessageType.FRAME);

            assertThat(server.statsJson()).contains("\"sessions_joined\":1", "\"sessions_resumed\":0");
        }
    }

    @Test
    void nioServesWhereThereIsNoEpoll() throws IOException, InterruptedException {
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Dio.netty.transport.noNative=true",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Yard.class.getName())
                .start();
        try {
            String url = "ws://127.0.0.1:"
                    + Integer.parseInt(child.inputReader(UTF_8).readLine()) + "/";

            assertThat(Http.json(url, "/stats").path("sockets").asText()).isEqualTo("nio");
            assertServes(Http.CLIENT, url);
        } finally {
            child.destroy();
        }
    }

    private static void assertPortIsRefused(int port, String protocol) {
        assertThatThrownBy(() -> Yard.server().port(port).start())
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("port " + port, protocol, "Choose another");
    }

    static void assertServes(HttpClient client, String url) throws IOException, InterruptedException {
        try (Caller caller = new Caller(client.newWebSocketBuilder(), url)) {
            assertThat(caller.join().format().catalog().schema().name()).isEqualTo(Yard.NAME);
            assertThat(caller.await(MessageType.FRAME).remaining()).isPositive();
        }
        assertThat(client.send(Http.request(url, "/healthz").build(), HttpResponse.BodyHandlers.ofString())
                        .body())
                .isEqualTo("ok\n");
    }
}
