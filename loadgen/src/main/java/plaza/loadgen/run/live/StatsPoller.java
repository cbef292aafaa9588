package plaza.loadgen.run.live;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.BindException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.Catalog;
import plaza.engine.catalog.Schema;
import plaza.engine.internal.http.CatalogJson;
import plaza.engine.internal.stats.SessionNote;
import plaza.engine.internal.wire.Hello;
import plaza.engine.text.InputException;
import plaza.loadgen.client.socket.SourceAddresses;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.spec.endpoint.Target;

/** Reads one server's statistics, on a thread of their own, since a server can hang. */
final class StatsPoller implements AutoCloseable {
    private final Target target;
    private final InetSocketAddress address;
    private final List<InetAddress> sources;
    private final RouteReader routes;
    private final ExecutorService reader =
            Executors.newSingleThreadExecutor(new DefaultThreadFactory("plaza-stats", true));
    private final Queue<SessionNote> closed = new ConcurrentLinkedQueue<>();
    private final AtomicInteger readingsUnderWay = new AtomicInteger();
    private volatile @Nullable ServerStats first;
    private volatile @Nullable ServerStats latest;
    private volatile long answeredNanos = System.nanoTime();
    private volatile String lastError = "";
    private volatile boolean lackedPort;
    private @Nullable Schema schema;

    /** Takes the first reading. Throws {@link InputException} if it cannot be reached, or the workload cannot run on it. */
    StatsPoller(Target target, LivePlan plan) {
        this.target = target;
        address = new InetSocketAddress(target.host(), target.port());
        if (address.isUnresolved()) {
            throw new InputException("There is no address for the host of " + target + ". Check its spelling.");
        }
        sources =
                SourceAddresses.reaching(address.getAddress(), plan.generator().sources());
        routes = new RouteReader(target, plan.token(), plan.trust());
        try {
            ObjectNode declared = routes.get("catalog", Map.of());
            requireOurProtocol(declared);
            Catalog catalog = CatalogJson.read(declared);
            if (catalog != null) {
                schema = catalog.schema();
                plan.workload().check(schema);
            }
            first = fetch(Long.MAX_VALUE);
            latest = first;
        } catch (IOException e) {
            lastError = String.valueOf(e.getMessage());
            requireReachable(e);
        }
    }

    Target target() {
        return target;
    }

    /** Empty if the server showed no catalog. */
    Optional<Schema> schema() {
        return Optional.ofNullable(schema);
    }

    InetSocketAddress address() {
        return address;
    }

    /** The local addresses that its clients connect from. */
    List<InetAddress> sources() {
        return sources;
    }

    /** Takes the first reading again, so that the server's figures leave out a wait for the start. */
    void retakeFirst() {
        reader.execute(() -> readNow().ifPresent(stats -> first = stats));
    }

    /** The reading from before the run, if the server gives statistics at all. */
    @Nullable
    ServerStats first() {
        return first;
    }

    @Nullable
    ServerStats latest() {
        return latest;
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

    /** Whether the process that answers now is another than at the start. */
    boolean hasRestarted() {
        ServerStats before = first;
        ServerStats now = latest;
        return before != null && now != null && !Objects.equals(before.startedAt(), now.startedAt());
    }

    /** Starts a reading, unless one is under way. */
    @SuppressWarnings("FutureReturnValueIgnored") // A reading leaves its result in this object too.
    void refresh() {
        if (readingsUnderWay.get() == 0) {
            read();
        }
    }

    CompletableFuture<Optional<ServerStats>> read() {
        readingsUnderWay.incrementAndGet();
        return CompletableFuture.supplyAsync(this::readNow, reader)
                .whenComplete((stats, failure) -> readingsUnderWay.decrementAndGet());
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

    private Optional<ServerStats> readNow() {
        ServerStats previous = latest;
        if (previous == null) {
            return Optional.empty();
        }
        try {
            ServerStats stats = fetch((long) previous.closedCount().orElseThrow());
            if (stats.stuck() != null) {
                throw new IOException("its tick is stuck at "
                        + Objects.requireNonNullElse(stats.stuck().at(), "a line of the engine's"));
            }
            closed.addAll(stats.closedSessions());
            latest = stats;
            answeredNanos = System.nanoTime();
            return Optional.of(stats);
        } catch (IOException | InputException e) {
            lastError = String.valueOf(e.getMessage());
            lackedPort = e instanceof BindException;
            return Optional.empty();
        }
    }

    private ServerStats fetch(long closedAfter) throws IOException {
        ObjectNode json = routes.get("stats", Map.of("closed_after", Long.toString(closedAfter)));
        try {
            ServerStats stats = ServerStats.of(target.toString(), json);
            if (stats.closedCount().isEmpty() || stats.tickRateHz().orElse(0) <= 0) {
                throw new IOException(RouteReader.NOT_PLAZA);
            }
            return stats;
        } catch (InputException misshapen) {
            throw new IOException(RouteReader.NOT_PLAZA, misshapen);
        }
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
            throw new InputException(
                    "Cannot make a trusted TLS connection to " + target + ": " + lastError
                            + ". Check the host name, give the certificate with --ca-cert, or use ws:// for a server without TLS.",
                    failure);
        }
        boolean cannotConnect = failure instanceof ConnectException
                || failure instanceof NoRouteToHostException
                || (failure instanceof SocketTimeoutException
                        && lastError.toLowerCase(Locale.ROOT).startsWith("connect"));
        if (cannotConnect && target.transport().isReliable()) {
            throw unreachable(target, lastError);
        }
    }

    static InputException unreachable(Target target, String why) {
        return new InputException("Cannot reach a plaza server at " + target + ": " + why
                + ". Check the URL, and that 'plaza serve' is running.");
    }
}
