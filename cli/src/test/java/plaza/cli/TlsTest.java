package plaza.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import plaza.cli.process.Exit;
import plaza.engine.api.WorldSettings;
import plaza.engine.server.Server;
import plaza.loadgen.spec.worlds.Town;

class TlsTest {
    @Test
    void loadgenJoinsAServerWhoseCertificateItIsGiven(@TempDir Path folder) throws Exception {
        Path chain = folder.resolve("chain.pem");
        try (Server server = serveAs("127.0.0.1", chain)) {
            Invocation run = Invocation.of(
                    "loadgen", server.url(), "--ca-cert=" + chain, "--clients=2", "--duration=2s", "--json");

            assertThat(run.exit()).as(run.err()).isIn(Exit.OK, Exit.INVALID_MEASUREMENT);
            JsonNode report = new ObjectMapper().readTree(run.out());
            assertThat(report.at("/clients/joined").asInt()).isEqualTo(2);
        }
    }

    @Test
    void loadgenRefusesACertificateThatNobodyVouchesFor(@TempDir Path folder) throws Exception {
        try (Server server = serveAs("127.0.0.1", folder.resolve("chain.pem"))) {
            Invocation run = Invocation.of("loadgen", server.url(), "--clients=1");

            assertThat(run.exit()).isEqualTo(Exit.TROUBLE);
            assertThat(run.err()).contains("--ca-cert");
        }
    }

    @Test
    void loadgenRefusesATrustedCertificateForAnotherName(@TempDir Path folder) throws Exception {
        Path chain = folder.resolve("chain.pem");
        try (Server server = serveAs("127.0.0.2", chain)) {
            Invocation run = Invocation.of("loadgen", server.url(), "--ca-cert=" + chain, "--clients=1");

            assertThat(run.exit()).isEqualTo(Exit.TROUBLE);
            assertThat(run.err()).contains("alternative names");
            assertThat(server.statsJson()).contains("\"sessions_joined\":0");
        }
    }

    @Test
    void aClientOfAnotherProtocolMakesItsRequestAndItsSessionOverTls(@TempDir Path folder) throws Exception {
        Path chain = folder.resolve("chain.pem");
        try (Impostor room = serveRoom(chain)) {
            Invocation run = loadRoom(room.url("wss"), "--ca-cert=" + chain, "--duration=4s");

            assertThat(run.out()).as(run.err()).contains("\"joined\": 1");
        }
    }

    @ParameterizedTest
    @CsvSource({"wss, give the certificate with --ca-cert", "ws, speaks TLS. Use wss://"})
    void aClientOfAnotherProtocolSaysWhatTlsNeeds(String scheme, String fix, @TempDir Path folder) throws Exception {
        try (Impostor room = serveRoom(folder.resolve("chain.pem"))) {
            Invocation run = loadRoom(room.url(scheme), "--duration=300ms");

            assertThat(run.exit()).isEqualTo(Exit.TROUBLE);
            assertThat(run.err()).contains(fix);
        }
    }

    private static Invocation loadRoom(String url, String... flags) {
        Stream<String> line = Stream.of("loadgen", url, "--protocol=colyseus", "--room=town", "--clients=1", "--json");
        return Invocation.of(Stream.concat(line, Stream.of(flags)).toArray(String[]::new));
    }

    /** A Colyseus room with no state. */
    private static Impostor serveRoom(Path chain) throws Exception {
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(certify("127.0.0.1", chain).toKeyManagerFactory().getKeyManagers(), null, null);
        Impostor.Script room = call -> {
            if (call.asksFor("/p/r")) {
                call.upgrade().hex("82090a0174046e6f6e6500");
            } else {
                call.answer("200 OK", "{\"sessionId\":\"s\",\"roomId\":\"r\",\"processId\":\"p\"}");
            }
        };
        return new Impostor(tls.getServerSocketFactory(), room, room);
    }

    private static X509Bundle certify(String address, Path chain) throws Exception {
        X509Bundle bundle = new CertificateBuilder()
                .subject("CN=town")
                .setIsCertificateAuthority(true)
                .addSanIpAddress(address)
                .buildSelfSigned();
        Files.writeString(chain, bundle.getCertificatePathPEM());
        return bundle;
    }

    /** A server on 127.0.0.1, whatever address its certificate names. */
    private static Server serveAs(String certifiedAddress, Path chain) throws Exception {
        X509Bundle bundle = certify(certifiedAddress, chain);
        return Server.of(Town.standard())
                .settings(new WorldSettings(1, 100, null, null))
                .port(0)
                .tls(chain, Files.writeString(chain.resolveSibling("key.pem"), bundle.getPrivateKeyPEM()))
                .start();
    }
}
