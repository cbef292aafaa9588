package plaza.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Close codes are left out, since a server lists only those that it has used, as is what only Linux can tell. */
class Release10RoutesTest {
    private static PlazaProcess server;
    private static String address;

    @BeforeAll
    static void serve(@TempDir Path folder) throws Exception {
        server = new PlazaProcess(folder, Release10.arguments("serve --config server.yaml --port 0 --duration 5m"));
        address = server.await("127\\.0\\.0\\.1:\\d+/");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void theCatalogIsTheSame() throws IOException {
        Release10.assertKeeps(Release10.read("answers/catalog.json"), get("catalog"), path -> false);
    }

    @Test
    void statsHasEveryKey() throws IOException {
        ObjectNode released = (ObjectNode) new ObjectMapper().readTree(Release10.read("answers/stats.json"));
        released.putObject("closes");

        Release10.assertKeeps(released.toString(), get("stats"), path -> !path.equals("/schema"));
    }

    @Test
    void metricsHasEverySeriesWithItsTypeAndLabels() throws IOException {
        assertThat(series(get("metrics"))).containsAll(series(Release10.read("answers/metrics.txt")));
    }

    private static List<String> series(String metrics) {
        return metrics.lines()
                .filter(line -> !line.matches("# HELP.*|.*(plaza_closes_total|kind=\"resident\").*"))
                .map(line -> line.startsWith("#") ? line : line.substring(0, line.lastIndexOf(' ')))
                .map(line -> line.replaceAll("version=\"[^\"]*\"", "version"))
                .toList();
    }

    private static String get(String route) throws IOException {
        try (InputStream body = URI.create("http://" + address + route).toURL().openStream()) {
            return new String(body.readAllBytes(), UTF_8);
        }
    }
}
