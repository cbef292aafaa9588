package plaza.engine.server;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.CertificateBuilder.Algorithm;
import io.netty.pkitesting.X509Bundle;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.WebSocketHandshakeException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import plaza.engine.internal.transport.Framing;
import plaza.engine.internal.wire.Close;
import plaza.engine.text.InputException;

class TlsServerTest {
    /** What {@code openssl ecparam -genkey} writes before a P-256 key. */
    private static final String EC_PARAMETERS =
            "-----BEGIN EC PARAMETERS-----\nBggqhkjOPQMBBw==\n-----END EC PARAMETERS-----\n";

    private static final Map<Algorithm, X509Bundle> CERTIFICATES = new EnumMap<>(Algorithm.class);

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "rsa2048, PRIVATE KEY",
        "rsa2048, RSA PRIVATE KEY",
        "ecp256, PRIVATE KEY",
        "ecp256, EC PRIVATE KEY",
        "ecp384, EC PRIVATE KEY",
        "ed25519, PRIVATE KEY"
    })
    void eachKindOfKeyServesWssAndHttps(Algorithm algorithm, String label) throws Exception {
        X509Bundle bundle = certify(algorithm);
        String key = label.equals("PRIVATE KEY") ? bundle.getPrivateKeyPEM() : traditionalKey(bundle);
        assertThat(key).startsWith("-----BEGIN " + label);

        try (Server server = serverWith(bundle.getCertificatePathPEM(), key).start()) {
            ListeningTest.assertServes(trusting(bundle), server.url());
        }
    }

    static List<Arguments> waysToSave() {
        return List.of(
                argumentSet("after the curve's parameters", (UnaryOperator<String>) pem -> EC_PARAMETERS + pem),
                argumentSet("on Windows", (UnaryOperator<String>) pem -> "\uFEFF" + pem.replaceAll("\r?\n", "\r\n")),
                argumentSet("out of a key store", (UnaryOperator<String>)
                        pem -> "Bag Attributes\n    friendlyName: yard\n" + pem),
                argumentSet("indented", (UnaryOperator<String>) pem -> pem.indent(4)));
    }

    @ParameterizedTest
    @MethodSource("waysToSave")
    void oneFileMayHoldTheKeyAndTheChain(UnaryOperator<String> save) throws Exception {
        X509Bundle bundle = certify(Algorithm.ecp256);
        Path both = Files.writeString(
                folder.resolve("both.pem"), save.apply(traditionalKey(bundle) + bundle.getCertificatePathPEM()));

        try (Server server = Yard.server().tls(both, both).tlsOnly().start()) {
            ListeningTest.assertServes(trusting(bundle), server.url());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "rsa2048, rsa2048",
        "ecp256, ecp256",
        "ed25519, ed25519",
        "ecp256, ecp384",
        "ecp384, ecp256",
        "ecp256, rsa2048",
        "ed25519, ecp256"
    })
    void anotherCertificatesKeyIsRefused(Algorithm certified, Algorithm given) throws Exception {
        String chain = certify(certified).getCertificatePathPEM();
        X509Bundle other = certified == given ? newCertificate(given) : certify(given);

        for (String key : List.of(other.getPrivateKeyPEM(), traditionalKey(other))) {
            assertThatThrownBy(() -> serverWith(chain, key))
                    .isInstanceOf(InputException.class)
                    .hasMessageContainingAll("key.pem is not the", "CN=yard", "chain.pem");
        }
    }

    @Test
    void aFileThatWillNotDoIsNamedWithTheFix() throws Exception {
        X509Bundle bundle = certify(Algorithm.ecp256);
        String chain = bundle.getCertificatePathPEM();
        String key = traditionalKey(bundle);

        assertRefused(
                chain,
                bundle.getPrivateKeyPEM().replace("PRIVATE", "ENCRYPTED PRIVATE"),
                "is encrypted",
                "openssl pkey");
        assertRefused(
                chain,
                key.replaceFirst("\n", "\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,00\n\n"),
                "is encrypted");
        assertRefused(chain, key.replace("EC PRIVATE", "OPENSSH PRIVATE"), "OPENSSH PRIVATE KEY");
        assertRefused(key, chain, "chain.pem has no line", "Give PEM files");
        assertRefused(chain, chain, "key.pem has no line", "PRIVATE KEY");
        assertRefused(chain.replaceFirst("\n.*", ""), key, "Certificate 1", "damaged");
        assertRefused(chain, "-".repeat(2 << 20), "limit of 1MiB");
    }

    @Test
    void aServerWithACertificateSaysThatThePlainTransportsAreOpenToo() throws Exception {
        X509Bundle bundle = certify(Algorithm.ecp256);
        List<String> warnings = new CopyOnWriteArrayList<>();

        try (Server server = serverWith(bundle.getCertificatePathPEM(), bundle.getPrivateKeyPEM())
                .warnings(warnings::add)
                .start()) {
            assertThat(server.url()).startsWith("wss://");
            ListeningTest.assertServes(Http.CLIENT, server.url().replace("wss", "ws"));
        }
        assertThat(warnings).singleElement().asString().contains("ws://", "tcp://", "udp://", "--tls-only");
    }

    @Test
    void aTlsOnlyServerTellsPlainCallersSoAndLeavesUdpAlone() throws Exception {
        X509Bundle bundle = certify(Algorithm.ecp256);
        List<String> warnings = new CopyOnWriteArrayList<>();

        try (Server server = serverWith(bundle.getCertificatePathPEM(), bundle.getPrivateKeyPEM())
                        .tlsOnly()
                        .warnings(warnings::add)
                        .start();
                Socket tcp = Http.connect(server)) {
            assertThat(Http.raw(server, "GET /stats HTTP/1.1"))
                    .startsWith("HTTP/1.1 400")
                    .contains("only TLS");
            assertThatThrownBy(() -> new Caller(
                            Http.CLIENT.newWebSocketBuilder(), server.url().replace("wss", "ws")))
                    .hasCauseInstanceOf(WebSocketHandshakeException.class);

            byte[] hello = Caller.hello("", "");
            tcp.getOutputStream()
                    .write(ByteBuffer.allocate(8 + hello.length)
                            .putInt(Framing.TCP_PREFACE)
                            .putInt(hello.length)
                            .put(hello)
                            .array());
            DataInputStream in = new DataInputStream(tcp.getInputStream());
            assertThat(in.readNBytes(in.readInt()))
                    .isEqualTo(new Close(Close.REFUSED, "the server takes only TLS: use wss://").toBytes());

            try (DatagramSocket udp = new DatagramSocket(new InetSocketAddress("127.0.0.1", server.port()))) {
                assertThat(udp.isBound()).isTrue();
            }
        }
        assertThat(warnings).isEmpty();
    }

    @Test
    void tlsOnlyNeedsACertificate() {
        assertThatThrownBy(Yard.server().tlsOnly()::start)
                .isInstanceOf(InputException.class)
                .hasMessageContaining("needs a certificate");
    }

    private void assertRefused(String chain, String key, String... words) {
        assertThatThrownBy(() -> serverWith(chain, key))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(words);
    }

    private ServerBuilder serverWith(String chain, String key) throws IOException {
        return Yard.server()
                .tls(
                        Files.writeString(folder.resolve("chain.pem"), chain),
                        Files.writeString(folder.resolve("key.pem"), key));
    }

    /** Keys take long to make, so the tests share them. */
    private static X509Bundle certify(Algorithm algorithm) throws Exception {
        if (!CERTIFICATES.containsKey(algorithm)) {
            CERTIFICATES.put(algorithm, newCertificate(algorithm));
        }
        return requireNonNull(CERTIFICATES.get(algorithm));
    }

    private static X509Bundle newCertificate(Algorithm algorithm) throws Exception {
        return new CertificateBuilder()
                .algorithm(algorithm)
                .subject("CN=yard")
                .addSanIpAddress("127.0.0.1")
                .setIsCertificateAuthority(true)
                .buildSelfSigned();
    }

    /** PKCS#1 for RSA and SEC1 for EC, as Bouncy Castle writes them. */
    private static String traditionalKey(X509Bundle bundle) throws IOException {
        StringWriter text = new StringWriter();
        try (JcaPEMWriter pem = new JcaPEMWriter(text)) {
            pem.writeObject(bundle.getKeyPair().getPrivate());
        }
        return text.toString();
    }

    private static HttpClient trusting(X509Bundle bundle) throws GeneralSecurityException {
        SSLContext trust = SSLContext.getInstance("TLS");
        trust.init(null, new TrustManager[] {bundle.toTrustManager()}, null);
        return HttpClient.newBuilder()
                .proxy(HttpClient.Builder.NO_PROXY)
                .sslContext(trust)
                .build();
    }
}
