package plaza.engine.server;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import plaza.engine.internal.Engine;
import plaza.engine.internal.http.CatalogJson;
import plaza.engine.internal.http.MetricsText;
import plaza.engine.internal.http.ProcessUsage;
import plaza.engine.internal.http.StatsJson;
import plaza.engine.internal.http.ViewerPage;
import plaza.engine.internal.transport.Route;
import plaza.engine.internal.transport.Sockets;
import plaza.engine.internal.watchdog.StuckCall;

/** A server's HTTP routes. */
final class Routes {
    private final Engine engine;
    private final TickLoop ticker;
    private final LongSupplier clockNanos;
    private final Instant startedAt = Instant.now();

    Routes(Engine engine, TickLoop ticker, LongSupplier clockNanos) {
        this.engine = engine;
        this.ticker = ticker;
        this.clockNanos = clockNanos;
    }

    Map<String, Route> byPath() {
        return Map.of(
                "/",
                query -> new Route.Content("text/html; charset=utf-8", ViewerPage.html()),
                "/client.js",
                query -> new Route.Content("text/javascript; charset=utf-8", ViewerPage.clientModule()),
                "/metrics",
                query -> metrics(),
                "/healthz",
                query -> health(),
                "/readyz",
                query -> readiness(),
                "/catalog",
                query -> json(CatalogJson.of(engine.catalog())),
                "/stats",
                query -> json(stats(closedAfter(query))));
    }

    ObjectNode stats(long closedAfter) {
        ObjectNode stats = StatsJson.of(ticker.snapshot(closedAfter), engine.catalog(), engine.options())
                .put("started_at", startedAt.toString())
                .put("uptime_seconds", clockNanos.getAsLong() / 1e9)
                .put("sockets", Sockets.kind())
                .put("draining", engine.isDraining());
        ticker.stuck().ifPresent(stuck -> describe(stuck, stats.putObject("stuck")));
        return StatsJson.withUsage(stats, ProcessUsage.now());
    }

    private static void describe(StuckCall stuck, ObjectNode json) {
        json.put("for_ms", stuck.length().toMillis());
        stuck.call()
                .ifPresent(call -> json.put("world_class", call.world())
                        .put("hook", call.entry().getMethodName())
                        .put("at", call.place()));
    }

    private static long closedAfter(Map<String, List<String>> query) {
        String count = query.getOrDefault("closed_after", List.of("0")).get(0);
        try {
            return Long.parseLong(count);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("closed_after takes a whole number, such as the last closed_count.", e);
        }
    }

    private Route.Content metrics() {
        return new Route.Content(
                MetricsText.CONTENT_TYPE,
                MetricsText.of(ticker.snapshot(Long.MAX_VALUE), engine.catalog().schema(), ProcessUsage.now()));
    }

    private Route.Content health() {
        if (ticker.ended().isDone()) {
            throw new IllegalStateException("The server has stopped.");
        }
        if (ticker.stuck().isPresent()) {
            // This route needs no token, so it names none of the world's code.
            throw new IllegalStateException("The tick is stuck. /stats says where.");
        }
        return new Route.Content("text/plain; charset=utf-8", "ok\n");
    }

    private Route.Content readiness() {
        if (engine.isDraining()) {
            throw new IllegalStateException("The server is draining.");
        }
        return health();
    }

    private static Route.Content json(ObjectNode json) {
        return new Route.Content("application/json", json + "\n");
    }
}
