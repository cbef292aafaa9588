package plaza.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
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

    /** A server on 127.0.0.1, whatever address its certificate names. */
    private static Server serveAs(String certifiedAddress, Path chain) throws Exception {
        X509Bundle bundle = new CertificateBuilder()
                .subject("CN=town")
                .setIsCertificateAuthority(true)
                .addSanIpAddress(certifiedAddress)
                .buildSelfSigned();
        return Server.of(Town.standard())
                .settings(new WorldSettings(1, 100, null, null))
                .port(0)
                .tls(
                        Files.writeString(chain, bundle.getCertificatePathPEM()),
                        Files.writeString(chain.resolveSibling("key.pem"), bundle.getPrivateKeyPEM()))
                .start();
    }
}
