package plaza.loadgen.run.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import plaza.engine.internal.http.PrometheusPage;
import plaza.engine.text.InputException;
import plaza.loadgen.report.model.Tally;
import plaza.loadgen.run.ForwardingSupervisor;
import plaza.loadgen.run.Progress;
import plaza.loadgen.run.Supervisor;

/** Serves a run's figures to Prometheus. The run prints the page once a second, so a scrape never touches the run. */
public final class MetricsEndpoint extends ForwardingSupervisor implements AutoCloseable {
    private static final String PATH = "/metrics";

    /** Each holds a thread. Any more are disconnected. */
    private static final int MAX_SCRAPES_AT_ONCE = 16;

    private final ExecutorService scrapes = new ThreadPoolExecutor(
            0,
            MAX_SCRAPES_AT_ONCE,
            1,
            TimeUnit.MINUTES,
            new SynchronousQueue<>(),
            new DefaultThreadFactory("plaza-metrics", true));
    private final HttpServer server;
    private volatile String page;

    /** Listens at once, and tells the supervisor where. Throws {@link InputException} if it cannot. */
    public MetricsEndpoint(InetSocketAddress address, Duration planned, Supervisor next) {
        super(next);
        page = ProgressMetrics.of(
                new Progress(Duration.ZERO, planned, Duration.ZERO, Map.of(), 0, new Tally(), Map.of()));
        try {
            server = HttpServer.create(address, 0);
        } catch (IOException e) {
            throw new InputException(
                    "Cannot serve metrics on " + NetUtil.toSocketAddressString(address) + ": " + e.getMessage()
                            + ". Give another --metrics-port or --metrics-host.",
                    e);
        }
        server.createContext("/", this::answer);
        server.setExecutor(scrapes);
        server.start();
        next.onStatus("metrics on http://" + NetUtil.toSocketAddressString(address.getHostString(), port()) + PATH);
    }

    int port() {
        return server.getAddress().getPort();
    }

    @Override
    public void onProgress(Progress progress) {
        page = ProgressMetrics.of(progress);
        super.onProgress(progress);
    }

    @Override
    public void close() {
        server.stop(0);
        scrapes.shutdownNow();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            boolean isFound = PATH.equals(exchange.getRequestURI().getPath());
            byte[] body = (isFound ? page : "The figures are at " + PATH + ".\n").getBytes(UTF_8);
            boolean hasBody = !exchange.getRequestMethod().equals("HEAD");
            exchange.getResponseHeaders().set("Content-Type", PrometheusPage.CONTENT_TYPE);
            exchange.sendResponseHeaders(isFound ? 200 : 404, hasBody ? body.length : -1);
            if (hasBody) {
                exchange.getResponseBody().write(body);
            }
        }
    }
}
