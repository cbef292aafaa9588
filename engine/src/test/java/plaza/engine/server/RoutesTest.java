package plaza.engine.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import plaza.engine.internal.http.CatalogJson;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.wire.MessageType;

class RoutesTest {
    @AutoClose
    private static final Server SERVER = Yard.server().start();

    @ParameterizedTest
    @CsvSource({
        "/, 200, text/html, <canvas",
        "/client.js, 200, text/javascript, export class Client",
        "/healthz, 200, text/plain, ok",
        "/catalog, 200, application/json, whistle",
        "/stats?closed_after=3, 200, application/json, closed_count",
        "/metrics, 200, text/plain; version=0.0.4, plaza_sessions",
        "/stats?closed_after=soon, 400, text/plain, closed_after takes a whole number",
        "/statistics, 404, text/plain, /stats"
    })
    void eachPathAnswersInItsOwnType(String path, int status, String type, String text) {
        HttpResponse<String> response = Http.get(SERVER, path);

        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(response.headers().firstValue("content-type").orElseThrow()).startsWith(type);
        assertThat(response.body()).contains(text);
    }

    @Test
    void theRoutesAreReadOnly() {
        HttpResponse<String> response =
                Http.send(Http.request(SERVER.url(), "/stats").POST(HttpRequest.BodyPublishers.ofString("x")));

        assertThat(response.statusCode()).isEqualTo(405);
        assertThat(response.headers().firstValue("allow")).hasValue("GET, HEAD, OPTIONS");
    }

    @Test
    void headGivesTheLengthAndNoBody() throws IOException {
        assertThat(Http.raw(SERVER, "HEAD /healthz HTTP/1.1"))
                .startsWith("HTTP/1.1 200")
                .contains("content-length: 3")
                .endsWith("\r\n\r\n");
    }

    @ParameterizedTest
    @CsvSource({"SSH-2.0-OpenSSH_9.2", "GET /stats?x=%zz HTTP/1.1"})
    void whatIsNotHttpGetsABadRequest(String line) throws IOException {
        assertThat(Http.raw(SERVER, line)).contains(" 400 Bad Request");
    }

    @Test
    void anUpgradeNeedsAKeyAndVersionThirteen() throws IOException {
        String upgrade = "GET / HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: websocket";

        assertThat(Http.raw(SERVER, upgrade, "Sec-WebSocket-Version: 13")).startsWith("HTTP/1.1 400");
        assertThat(Http.raw(SERVER, upgrade, "Sec-WebSocket-Version: 8"))
                .startsWith("HTTP/1.1 426")
                .contains("sec-websocket-version: 13");
    }

    @Test
    void theCatalogReadsBackAsTheWorldDeclaredIt() throws IOException {
        assertThat(CatalogJson.read(Http.json(SERVER.url(), "/catalog")))
                .extracting(catalog -> catalog.schema().name())
                .isEqualTo(Yard.NAME);
    }

    @Test
    void metricsCountASessionAndItsFrames() throws InterruptedException {
        try (Caller caller = new Caller(SERVER)) {
            caller.join();
            caller.await(MessageType.FRAME);

            assertThat(Http.get(SERVER, "/metrics").body())
                    .contains("\nplaza_sessions 1.0\n", "world=\"yard \\\"</script>\\\\\"")
                    .containsPattern("\nplaza_frames_sent_total [1-9]")
                    .containsPattern("\nplaza_tick_time_seconds_count [1-9]")
                    .contains("plaza_pool_used_bytes{pool=\"frame\"}");
        }
    }

    @Test
    void everyStatIsAMetric() {
        String metrics = Http.get(SERVER, "/metrics").body();

        assertThat(Stat.values()).allSatisfy(stat -> assertThat(metrics).contains("_total " + stat.help()));
    }

    @Test
    void theManualNamesEveryKeyOfStats() throws IOException {
        String manual = Files.readString(Path.of("../docs/server.md"));
        JsonNode stats = Http.json(SERVER.url(), "/stats");

        for (JsonNode object : new JsonNode[] {stats, stats.path("counters"), stats.path("pools")}) {
            assertThat(object.fieldNames()).toIterable().allMatch(key -> manual.contains("`" + key + "`"));
        }
    }
}
