package plaza.loadgen.run.live;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.BindException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLException;
import okhttp3.Dns;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.Catalog;
import plaza.engine.catalog.Schema;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.http.CatalogJson;
import plaza.engine.internal.stats.SessionNote;
import plaza.engine.internal.wire.Hello;
import plaza.engine.text.InputException;
import plaza.loadgen.report.model.ServerStats;

/** Reads the statistics of the servers that one URL leads to, on a thread of their own, since a server can hang. */
final class StatsPoller implements AutoCloseable {
    /** A load balancer chooses who answers. One that chooses evenly at random hides a server this long once in 256 times. */
    private static final int READINGS_PER_SERVER = 8;

    /** A server that plaza has just started does have routes, but a busy machine can make its first answer late. */
    private static final int TRIES_OF_OWN_SERVER = 4;

    private static final long ROUND_LIMIT_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final Target target;
    private final HostAddresses addresses;
    private final List<RouteReader> routes;
    private final ServerProcesses processes = new ServerProcesses();
    private final ExecutorService reader =
            Executors.newSingleThreadExecutor(new DefaultThreadFactory("plaza-stats", true));
    private final Queue<SessionNote> closed = new ConcurrentLinkedQueue<>();
    private final AtomicInteger readingsUnderWay = new AtomicInteger();

    private volatile @Nullable ServerStats latest;
    private volatile long answeredNanos = System.nanoTime();
    private volatile String lastError = "";
    private volatile boolean lackedPort;
    private @Nullable Schema schema;
    private int nextRoute;

    /** Takes the first reading. Throws {@link InputException} if it cannot be reached. */
    StatsPoller(Target target, LivePlan plan, Dns resolver) {
        this.target = target;
        addresses = HostAddresses.of(target, plan.generator().sources(), resolver);
        routes = addresses.used().stream()
                .map(destination -> new RouteReader(target, destination, plan))
                .toList();
        int tries = plan.ownServer() == null ? 1 : TRIES_OF_OWN_SERVER;
        for (int tried = 0; tried < tries && latest == null; tried++) {
            try {
                readFirst(/* mayBeSeveral= */ plan.ownServer() == null);
            } catch (IOException e) {
                lastError = String.valueOf(e.getMessage());
                requireReachable(e);
            }
        }
    }

    Target target() {
        return target;
    }

    /** Empty if the server showed no catalog. */
    Optional<Schema> schema() {
        return Optional.ofNullable(schema);
    }

    HostAddresses addresses() {
        return addresses;
    }

    ServerProcesses processes() {
        return processes;
    }

    /** Takes the first reading again, so that the server's figures leave out a wait for the start. */
    @SuppressWarnings("FutureReturnValueIgnored") // A reading leaves its result in this object.
    void retakeFirst() {
        long beganNanos = System.nanoTime();
        submit(() -> {
            readRound(beganNanos, /* seeksMore= */ false);
            processes.beginRun(beganNanos);
        });
    }

    /** The first server's reading from before the run, if any gives statistics at all. */
    @Nullable
    ServerStats first() {
        return processes.all().stream().findFirst().map(ServerProcess::first).orElse(null);
    }

    /** Why the last reading that failed did. */
    String lastError() {
        return lastError;
    }

    /** Whether that was for want of a local port, which is not the server's fault. */
    boolean lackedPort() {
        return lackedPort;
    }

    /** When the server last answered, by {@link System#nanoTime}. */
    long answeredNanos() {
        return answeredNanos;
    }

    /** Starts one reading, of whichever server answers, unless one is under way. */
    @SuppressWarnings("FutureReturnValueIgnored") // A reading leaves its result in this object.
    void refresh() {
        if (readingsUnderWay.get() == 0) {
            submit(this::tryFetch);
        }
    }

    /** Reads every known server, and gives the readings that came in time by {@link ServerProcess#id}. */
    CompletableFuture<Map<String, ServerStats>> readAll(Duration timeout) {
        long beganNanos = System.nanoTime();
        return submit(() -> readRound(beganNanos, /* seeksMore= */ false))
                .thenApply(done -> true)
                .completeOnTimeout(false, timeout.toNanos(), TimeUnit.NANOSECONDS)
                .thenApply(isComplete -> processes.readSince(beganNanos));
    }

    /** The notes on closed sessions that have come since the last call. */
    List<SessionNote> takeClosed() {
        List<SessionNote> notes = new ArrayList<>();
        for (SessionNote note = closed.poll(); note != null; note = closed.poll()) {
            notes.add(note);
        }
        return notes;
    }

    @Override
    public void close() {
        reader.shutdownNow();
    }

    private void readFirst(boolean mayBeSeveral) throws IOException {
        ObjectNode declared = routes.get(0).get("catalog", Map.of());
        requireOurProtocol(declared);
        Catalog catalog = CatalogJson.read(declared);
        schema = catalog == null ? null : catalog.schema();
        long beganNanos = System.nanoTime();
        if (fetch().startedAt() != null && mayBeSeveral) {
            readRound(beganNanos, /* seeksMore= */ true);
        }
        processes.beginRun(beganNanos);
    }

    private CompletableFuture<Void> submit(Runnable reading) {
        readingsUnderWay.incrementAndGet();
        return CompletableFuture.runAsync(
                () -> {
                    try {
                        // A server that gave no statistics before the run has nothing to count from.
                        if (latest != null) {
                            reading.run();
                        }
                    } finally {
                        readingsUnderWay.decrementAndGet();
                    }
                },
                reader);
    }

    /** Asks until each known server has answered since this time, or until further asking finds no other. */
    private void readRound(long sinceNanos, boolean seeksMore) {
        long limitNanos = System.nanoTime() + ROUND_LIMIT_NANOS;
        int answered = processes.readSince(sinceNanos).size();
        for (int inVain = 0;
                inVain < READINGS_PER_SERVER * processes.all().size() + routes.size() && System.nanoTime() < limitNanos;
                inVain++) {
            boolean hasFailed = !tryFetch();
            int now = processes.readSince(sinceNanos).size();
            boolean hasNoOtherToAsk = hasFailed && routes.size() == 1 && !processes.areSeveral();
            if (hasNoOtherToAsk || (!seeksMore && now == processes.all().size())) {
                return;
            }
            inVain = now > answered ? 0 : inVain;
            answered = now;
        }
    }

    private boolean tryFetch() {
        try {
            fetch();
            return true;
        } catch (IOException | InputException e) {
            lastError = String.valueOf(e.getMessage());
            lackedPort = e instanceof BindException;
            return false;
        }
    }

    /** Takes the addresses in turn. A count of closed sessions means something only to the server that gave it. */
    private ServerStats fetch() throws IOException {
        RouteReader route = routes.get(nextRoute++ % routes.size());
        ServerStats previous = processes.areSeveral() ? null : latest;
        long askedNanos = System.nanoTime();
        ServerStats stats = route.stats(
                previous == null
                        ? Long.MAX_VALUE
                        : (long) previous.closedCount().orElseThrow());
        if (stats.stuck() != null && latest != null) {
            throw new IOException("its tick is stuck at "
                    + Objects.requireNonNullElse(stats.stuck().at(), "a line of the engine's"));
        }
        if (previous != null && Objects.equals(previous.startedAt(), stats.startedAt())) {
            closed.addAll(stats.closedSessions());
        }
        latest = stats;
        answeredNanos = System.nanoTime();
        processes.add(ServerProcess.of(stats, route.address(), askedNanos, answeredNanos));
        return stats;
    }

    private void requireOurProtocol(ObjectNode catalog) {
        int protocol = catalog.path("protocol").asInt(Hello.VERSION);
        if (catalog.has("encoded") && protocol != Hello.VERSION) {
            throw new InputException("The server at %s speaks protocol %s, and this plaza %s. Use the server's release."
                    .formatted(target, protocol, Hello.VERSION));
        }
    }

    /** A proxy may pass sessions and no routes, and a firewall UDP alone, so only a failure to connect at all is final. */
    private void requireReachable(IOException failure) {
        if (failure instanceof SSLException) {
            throw TlsCheck.untrusted(target, lastError, failure);
        }
        boolean cannotConnect = failure instanceof ConnectException || failure instanceof NoRouteToHostException;
        if (cannotConnect && target.transport().isReliable()) {
            throw unreachable(target, lastError);
        }
    }

    static InputException unreachable(Target target, String why) {
        return new InputException("Cannot reach a plaza server at " + target + ": " + why
                + ". Check the URL and any headers that a gateway needs, and that 'plaza serve' is running."
                + " For another kind of server, give --protocol.");
    }
}
