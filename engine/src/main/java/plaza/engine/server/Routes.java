package plaza.engine.server;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;
import plaza.engine.internal.Engine;
import plaza.engine.internal.http.CatalogJson;
import plaza.engine.internal.http.MetricsText;
import plaza.engine.internal.http.ProcessUsage;
import plaza.engine.internal.http.StatsJson;
import plaza.engine.internal.http.ViewerPage;
import plaza.engine.internal.transport.Response;
import plaza.engine.internal.transport.Route;
import plaza.engine.internal.transport.Route.Audience;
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
                        new Route(
                                Audience.TOKEN_HOLDERS_AND_BROWSERS,
                                query -> Response.ok("text/html; charset=utf-8", ViewerPage.html())),
                "/healthz", new Route(Audience.ANYONE, query -> health()),
                "/readyz", new Route(Audience.ANYONE, query -> readiness()),
                "/client.js",
                        forTokenHolders(
                                query -> Response.ok("text/javascript; charset=utf-8", ViewerPage.clientModule())),
                "/catalog", forTokenHolders(query -> json(CatalogJson.of(engine.catalog()))),
                "/metrics", forTokenHolders(query -> metrics()),
                "/stats", forTokenHolders(query -> since(query, "closed_after", "closed_count", this::stats)),
                "/activity",
                        forTokenHolders(query -> since(
                                query,
                                "ticks_after",
                                "ticks",
                                tick -> withLifetime(activity.answer(tick, first(query, "session", ""))))));
    }

    private static Route forTokenHolders(Route.Handler handler) {
        return new Route(Audience.TOKEN_HOLDERS, query -> {
            try {
                return handler.answer(query);
            } catch (UnreadableTickException notNow) {
                return Response.unavailable(String.valueOf(notNow.getMessage()));
            }
        });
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

    /** Answers with what has happened since a parameter, which passes back a key of the last answer. */
    private static Response since(
            Map<String, List<String>> query, String parameter, String key, LongFunction<ObjectNode> news) {
        long count;
        try {
            count = Long.parseLong(first(query, parameter, "0"));
        } catch (NumberFormatException notANumber) {
            return Response.badRequest(
                    "The query is not valid: " + parameter + " takes a whole number, such as the last " + key + ".");
        }
        return json(news.apply(count));
    }

    private static String first(Map<String, List<String>> query, String parameter, String otherwise) {
        return query.getOrDefault(parameter, List.of(otherwise)).get(0);
    }

    private Response metrics() {
        return Response.ok(
                MetricsText.CONTENT_TYPE,
                MetricsText.of(ticker.snapshot(Long.MAX_VALUE), engine.catalog().schema(), ProcessUsage.now()));
    }

    private Response health() {
        if (ticker.ended().isDone()) {
            return Response.unavailable("The server has stopped.");
        }
        // This route needs no token, so it names none of the world's code.
        return ticker.stuck().isPresent()
                ? Response.unavailable("The tick is stuck. /stats says where.")
                : Response.ok("ok\n");
    }

    private Response readiness() {
        return engine.isDraining() ? Response.unavailable("The server is draining.") : health();
    }

    private static Response json(ObjectNode json) {
        return Response.ok("application/json", json + "\n");
    }
}
