package plaza.loadgen.client.socket;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.EventLoopGroup;
import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.X509ExtendedKeyManager;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import plaza.engine.internal.endpoint.Request;
import plaza.engine.internal.endpoint.RequestHeaders;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.endpoint.Trust;
import plaza.engine.internal.transport.SocketApi;
import plaza.loadgen.client.link.Dialer;

@Timeout(60)
class ClientTlsTest {
    private final EventLoopGroup loops = SocketApi.USUAL.newLoops(1, "test");
    private final List<String> requestLines = new CopyOnWriteArrayList<>();

    /** A server signs with its key in a full handshake, and not in a resumed one. */
    private final AtomicInteger fullHandshakes = new AtomicInteger();

    @AfterEach
    void stop() {
        loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    @Test
    void aClientResumesItsOwnSessionAndNoOthers() throws Exception {
        X509Bundle certificate = certificate("CN=game_server").buildSelfSigned();
        try (ServerSocket server = serve(certificate)) {
            NettyDialer dialer = dialer("game_server", server, certificate);

            IntStream.range(0, 5).forEach(client -> connect(dialer, client));
            assertThat(fullHandshakes).hasValue(5);

            IntStream.range(0, 5).forEach(client -> connect(dialer, client));
            assertThat(fullHandshakes).hasValue(5);
            assertThat(requestLines).hasSize(10).contains("GET /room?client=4 HTTP/1.1");
        }
    }

    @ParameterizedTest
    @CsvSource({"game.test, 1", "other.test, 0"})
    void nothingIsSentToAServerWhoseCertificateHasAnotherName(String host, int requests) throws Exception {
        X509Bundle certificate = certificate("CN=game.test").buildSelfSigned();
        try (ServerSocket server = serve(certificate)) {
            String end = connect(dialer(host, server, certificate), 0);

            assertThat(requestLines).hasSize(requests);
            assertThat(end).contains(requests == 0 ? "not among its certificate's" : "HTTP 503");
        }
    }

    private static CertificateBuilder certificate(String subject) {
        return new CertificateBuilder().subject(subject).setIsCertificateAuthority(true);
    }

    private NettyDialer dialer(String host, ServerSocket server, X509Bundle certificate) throws IOException {
        Trust trust = Trust.of(Path.of("chain.pem"), certificate.getCertificatePathPEM());
        Destination only = new Destination((InetSocketAddress) server.getLocalSocketAddress(), List.of());
        return new NettyDialer(
                Target.parse("wss://" + host),
                List.of(only),
                client -> client,
                trust,
                null,
                SocketApi.USUAL,
                loops.next(),
                System::nanoTime);
    }

    /** Gives the reason for which the connection ended. */
    private String connect(NettyDialer dialer, int client) {
        CompletableFuture<String> end = new CompletableFuture<>();
        loops.execute(() ->
                dialer.dial(client, new Request("/room", "client=" + client, RequestHeaders.NONE), new Dialer.Events() {
                    @Override
                    public void onOpen(long nowNanos) {}

                    @Override
                    public void onData(byte[] bytes, int offset, int length, long nowNanos) {}

                    @Override
                    public void onEnd(String reason, long nowNanos) {
                        end.complete(reason);
                    }
                }));
        return end.join();
    }

    private ServerSocket serve(X509Bundle certificate) throws Exception {
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(new KeyManager[] {new CountingKeys(certificate)}, null, null);
        ServerSocket server = tls.getServerSocketFactory().createServerSocket(0, 0, InetAddress.getLoopbackAddress());
        new Thread(() -> {
                    while (!server.isClosed()) {
                        refuseOne(server);
                    }
                })
                .start();
        return server;
    }

    private void refuseOne(ServerSocket server) {
        try (Socket client = server.accept()) {
            new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8))
                    .lines()
                    .findFirst()
                    .ifPresent(requestLines::add);
            client.getOutputStream().write("HTTP/1.1 503 Busy\r\nContent-Length: 0\r\n\r\n".getBytes(UTF_8));
        } catch (IOException | UncheckedIOException gone) {
            // The client has refused the certificate, or the test is over.
        }
    }

    private final class CountingKeys extends X509ExtendedKeyManager {
        private final X509Bundle certificate;

        CountingKeys(X509Bundle certificate) {
            this.certificate = certificate;
        }

        @Override
        public PrivateKey getPrivateKey(String alias) {
            fullHandshakes.incrementAndGet();
            return certificate.getKeyPair().getPrivate();
        }

        @Override
        public X509Certificate[] getCertificateChain(String alias) {
            return certificate.getCertificatePath();
        }

        @Override
        public @Nullable String chooseServerAlias(String keyType, Principal[] issuers, Socket socket) {
            return keyType.equals("EC") ? "only" : null;
        }

        @Override
        public @Nullable String chooseClientAlias(String[] keyTypes, Principal[] issuers, Socket socket) {
            return null;
        }

        @Override
        public String[] getServerAliases(String keyType, Principal[] issuers) {
            return new String[] {"only"};
        }

        @Override
        public String[] getClientAliases(String keyType, Principal[] issuers) {
            return new String[0];
        }
    }
}
