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
import plaza.engine.internal.transport.SocketApi;
import plaza.engine.internal.watchdog.StuckCall;

/** A server's HTTP routes. */
final class Routes {
    private final Engine engine;
    private final TickLoop ticker;
    private final LongSupplier clockNanos;
    private final ActivityRoute activity;
    private final Instant startedAt = Instant.now();

    Routes(Engine engine, TickLoop ticker, LongSupplier clockNanos, boolean showsClientMap) {
        this.engine = engine;
        this.ticker = ticker;
        this.clockNanos = clockNanos;
        activity = new ActivityRoute(engine, ticker, clockNanos, showsClientMap);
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
                query -> json(stats(count(query, "closed_after", "closed_count"))),
                "/activity",
                query -> json(withLifetime(
                        activity.answer(count(query, "ticks_after", "ticks"), first(query, "session", "")))));
    }

    ObjectNode stats(long closedAfter) {
        ObjectNode stats = withLifetime(StatsJson.of(ticker.snapshot(closedAfter), engine.catalog(), engine.options()))
                .put("sockets", SocketApi.USUAL.name());
        ticker.stuck().ifPresent(stuck -> describe(stuck, stats.putObject("stuck")));
        return StatsJson.withUsage(stats, ProcessUsage.now());
    }

    private ObjectNode withLifetime(ObjectNode json) {
        return json.put("started_at", startedAt.toString())
                .put("uptime_seconds", clockNanos.getAsLong() / 1e9)
                .put("draining", engine.isDraining());
    }

    private static void describe(StuckCall stuck, ObjectNode json) {
        json.put("for_ms", stuck.length().toMillis());
        stuck.call()
                .ifPresent(call -> json.put("world_class", call.world())
                        .put("hook", call.entry().getMethodName())
                        .put("at", call.place()));
    }

    /** A parameter that passes back a key of the last answer. */
    private static long count(Map<String, List<String>> query, String parameter, String key) {
        try {
            return Long.parseLong(first(query, parameter, "0"));
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(parameter + " takes a whole number, such as the last " + key + ".", e);
        }
    }

    private static String first(Map<String, List<String>> query, String parameter, String otherwise) {
        return query.getOrDefault(parameter, List.of(otherwise)).get(0);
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
