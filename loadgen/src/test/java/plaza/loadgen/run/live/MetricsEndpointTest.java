package plaza.loadgen.run.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import plaza.engine.text.InputException;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Tally;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.run.Progress;
import plaza.loadgen.run.Supervisor;

class MetricsEndpointTest {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    private final MetricsEndpoint endpoint = open(0);

    @AfterEach
    void close() {
        endpoint.close();
    }

    @Test
    void aScrapeGivesEachCohortsFiguresWithUsersNamesAsText() throws IOException {
        Tally figures = new Tally();
        figures.add(Counter.FRAMES, 7);
        figures.add(Counter.named("shots_total"), 3);
        figures.record(Metric.FRAME_LATENCY, 4000);
        figures.record(Metric.named("hit_latency", Unit.MILLISECONDS), 120_000);
        figures.addCloses(1013, 2);
        figures.omit(Counter.REBUILDS);

        endpoint.onProgress(new Progress(
                MINUTE, MINUTE, MINUTE, Map.of(ClientState.OPEN, 5), 0, figures, Map.of("a\"}\n\\é", figures)));
        figures.reset();

        String cohort = "cohort=\"a\\\"}\\n\\\\é\"";
        assertThat(scrape().lines())
                .contains(
                        "plaza_loadgen_clients{state=\"open\"} 5.0",
                        "plaza_loadgen_frames_total{" + cohort + "} 7.0",
                        "plaza_loadgen_closes_total{code=\"1013\"," + cohort + "} 2.0",
                        "plaza_loadgen_frame_latency_seconds_bucket{" + cohort + ",le=\"0.0025\"} 0",
                        "plaza_loadgen_frame_latency_seconds_bucket{" + cohort + ",le=\"0.005\"} 1",
                        "plaza_loadgen_custom_total{" + cohort + ",name=\"shots_total\"} 3.0",
                        "plaza_loadgen_custom_seconds_bucket{" + cohort + ",name=\"hit_latency\",le=\"0.15\"} 1")
                .noneMatch(line -> line.contains("rebuilds_total"));
    }

    @Test
    void aScraperThatHangsHoldsUpNeitherTheRunNorOtherScrapes() throws IOException {
        try (Socket hung = new Socket(InetAddress.getLoopbackAddress(), endpoint.port())) {
            hung.getOutputStream().write("GET /metr".getBytes(UTF_8));

            endpoint.onProgress(new Progress(MINUTE, MINUTE, MINUTE, Map.of(), 0, new Tally(), Map.of()));

            assertThat(scrape()).contains("plaza_loadgen_elapsed_seconds 60.0");
        }
    }

    @Test
    void aBusyPortIsRefusedByName() {
        assertThatThrownBy(() -> open(endpoint.port()))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("127.0.0.1:" + endpoint.port(), "--metrics-port");
    }

    private static MetricsEndpoint open(int port) {
        return new MetricsEndpoint(new InetSocketAddress("127.0.0.1", port), MINUTE, Supervisor.NONE);
    }

    private String scrape() throws IOException {
        try (InputStream page = URI.create("http://127.0.0.1:" + endpoint.port() + "/metrics")
                .toURL()
                .openConnection(Proxy.NO_PROXY)
                .getInputStream()) {
            return new String(page.readAllBytes(), UTF_8);
        }
    }
}
