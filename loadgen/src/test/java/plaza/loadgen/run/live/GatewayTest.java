package plaza.loadgen.run.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import plaza.engine.api.WorldSettings;
import plaza.engine.internal.endpoint.RequestHeaders;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.endpoint.Trust;
import plaza.engine.server.Server;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.report.json.ReportWriter;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.run.live.ReverseProxy.Choice;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;
import plaza.loadgen.spec.worlds.Town;

@Timeout(60)
class GatewayTest {
    @AutoClose
    private final Server server = Server.of(Town.standard())
            .settings(new WorldSettings(1, 50, null, null))
            .port(0)
            .token("right")
            .start();

    @Test
    void theUpgradeAndTheRoutesCarryTheQueryAndTheHeadersAndTheReportDoesNot() throws IOException {
        try (ReverseProxy gateway = new ReverseProxy(request -> Choice.of(server))) {
            RequestHeaders headers = new RequestHeaders(
                    Stream.of("Cookie: a=hush", "cookie: b=é", "Host: localhost:1", "Origin: http://localhost:1")
                            .map(RequestHeaders.Header::parse)
                            .toList());

            Report report = load(
                    Target.parse("http://ann:hush@" + gateway.address() + "/my game?key=hush|1#top")
                            .with(headers),
                    "right");

            assertThat(report.total().count(Clients.JOINED)).isEqualTo(2);
            assertThat(report.servers()).hasSize(1);
            assertThat(ReportWriter.write(report)).doesNotContain("hush", "YW5uOmh1c2g");
            assertThat(gateway.requests)
                    .filteredOn(ReverseProxy::isUpgrade)
                    .hasSize(2)
                    .allMatch(request -> request.startsWith("GET /my%20game?key=hush|1 "));
            assertThat(gateway.requests)
                    .allSatisfy(request -> assertThat(request)
                            .containsPattern("^GET /my%20game(/catalog|/stats)?\\?key=hush")
                            .containsIgnoringCase("\nHost: localhost:1\r")
                            .containsIgnoringCase("\nOrigin: http://localhost:1\r")
                            .contains(
                                    "\nCookie: a=hush; b=é\r",
                                    "\nAuthorization: Basic YW5uOmh1c2g=\r",
                                    "\nUser-Agent: plaza/"));
        }
    }

    static Stream<Choice> gatewayAnswers() {
        return Stream.of(
                Choice.answering("401 Unauthorized", "WWW-Authenticate: Bearer\r\n", ""),
                Choice.answering("302 Found", "Location: /login\r\n", ""),
                Choice.answering("200 OK", "", "<html>"));
    }

    @ParameterizedTest
    @MethodSource("gatewayAnswers")
    void aRunGoesOnWithoutRoutesAndSendsNothingOutsideItsPath(Choice answer) throws IOException {
        try (ReverseProxy gateway =
                new ReverseProxy(request -> ReverseProxy.isUpgrade(request) ? Choice.of(server) : answer)) {
            Report report = load(Target.parse("ws://" + gateway.address() + "/game"), "right");

            assertThat(report.total().count(Clients.JOINED)).isEqualTo(2);
            assertThat(report.servers()).isEmpty();
            assertThat(report.warnings()).anyMatch(warning -> warning.contains("the server's figures are missing"));
            assertThat(gateway.requests).allMatch(request -> request.startsWith("GET /game"));
        }
    }

    @Test
    void aRedirectOfTheUpgradeIsExplainedAndNotFollowed() throws IOException {
        try (ReverseProxy gateway =
                new ReverseProxy(request -> Choice.answering("301 Moved", "Location: /game/?key=hush\r\n", ""))) {
            assertThatThrownBy(() -> load(Target.parse("ws://" + gateway.address() + "/game?key=hush"), ""))
                    .hasMessageContaining("lack its last slash")
                    .hasMessageNotContaining("hush");
            assertThat(gateway.requests).noneMatch(request -> request.startsWith("GET /game/?"));
        }
    }

    @Test
    void theServersOwnRefusalOfATokenStopsTheRunBeforeAnyClientConnects() throws IOException {
        try (ReverseProxy gateway = new ReverseProxy(request -> Choice.of(server))) {
            assertThatThrownBy(() -> load(Target.parse("ws://" + gateway.address() + "/game"), "wrong"))
                    .hasMessageContaining("does not take this token");
            assertThat(gateway.requests).hasSize(1);
        }
    }

    @Test
    void aGatewaysBearerTokenLeavesRoomForTheServers() {
        Report report =
                load(Target.parse(server.url()).with(RequestHeaders.of("Authorization", "Bearer gateway")), "right");

        assertThat(report.total().count(Clients.JOINED)).isEqualTo(2);
        assertThat(report.servers()).hasSize(1);
    }

    private static Report load(Target target, String token) {
        Workload workload = Workload.defaults().withStages(Stages.of(2, Duration.ZERO, Duration.ofSeconds(1)));
        return LiveRun.run(
                new LivePlan(workload, List.of(target), token, Trust.usual(), null), ClientHooks.NONE, Supervisor.NONE);
    }
}
