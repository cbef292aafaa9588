package plaza.loadgen.run.live;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.endpoint.Trust;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.spec.workload.Workload;

@Timeout(60)
class LingeringSessionsTest {
    @Test
    void itWaitsForTheSessionsThatCameSinceTheFirstCallAndForNoOthers() throws IOException {
        Iterator<Integer> resumable = List.of(0, 3, 1, 0, 0).iterator();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/stats", exchange -> {
            byte[] stats = "{\"tick_rate_hz\":20,\"closed_count\":0,\"sessions\":2,\"sessions_resumable\":%d}"
                    .formatted(resumable.next())
                    .getBytes(StandardCharsets.UTF_8);
            exchange.sendResponseHeaders(200, stats.length);
            exchange.getResponseBody().write(stats);
            exchange.close();
        });
        server.start();
        Target target = Target.parse("ws://127.0.0.1:" + server.getAddress().getPort());
        LivePlan plan = new LivePlan(Workload.defaults(), List.of(target), "", Trust.usual(), null);
        List<String> statuses = new ArrayList<>();
        Supervisor listener = new Supervisor() {
            @Override
            public void onStatus(String status) {
                statuses.add(status);
            }
        };
        try {
            LingeringSessions lingering = new LingeringSessions();
            lingering.awaitGone(plan, listener);
            lingering.awaitGone(plan, listener);
        } finally {
            server.stop(0);
        }

        assertThat(statuses).containsExactly("waiting for the server to drop 3 sessions");
        assertThat(resumable).toIterable().containsExactly(0);
    }
}
