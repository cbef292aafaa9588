package plaza.loadgen.run.live;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.http.StatsJson;
import plaza.engine.internal.stats.SessionNote;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.InvalidReason;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.run.ServerAccount;
import plaza.loadgen.run.ServerFigures;
import plaza.loadgen.spec.workload.ClientAssignment;

/** A run's servers: what is read from each and when, which are lost, and what the report says of them. */
final class Servers implements AutoCloseable {
    /** A server from which neither a client nor its statistics have heard for this long is lost. */
    private static final Duration LOST_AFTER = Duration.ofSeconds(10);
    /** The clients stay while the closing reading is taken, so it is not waited for long. */
    private static final Duration END_PATIENCE = Duration.ofMillis(500);

    /** Even at the lowest tick and ping rates, a client hears from a working server once a second. */
    private static final Duration LONGEST_GAP = Duration.ofMillis(1200);

    private final List<ServerMonitor> watches = new ArrayList<>();
    private final Map<ServerMonitor, CompletableFuture<Optional<ObjectNode>>> warmReadings = new HashMap<>();
    private final Map<ServerMonitor, ObjectNode> endReadings = new HashMap<>();

    /** The newest reading from while the clients were there, which is that of the end if it came in time. */
    private final Map<ServerMonitor, ObjectNode> loadedReadings = new HashMap<>();

    private final Map<ServerMonitor, Long> unexplainedSilenceNanos = new HashMap<>();
    private final Map<ServerMonitor, ObjectNode> lastReadings = new HashMap<>();
    private final Map<ServerMonitor, String> lost = new HashMap<>();

    /** Looks each of the plan's servers over, and throws if one will not do. */
    void watch(LivePlan plan) {
        plan.targets().forEach(target -> watches.add(new ServerMonitor(target, plan)));
    }

    List<ServerMonitor> watches() {
        return watches;
    }

    /** The first server's statistics from before the run, which stand for the world and the options of all. */
    JsonNode firstReading() {
        ObjectNode first = watches.get(0).first();
        return first == null ? MissingNode.getInstance() : first;
    }

    /** Counts the clients of every shard, and two URLs with one address as one server. */
    List<String> admissionWarnings(LivePlan plan) {
        ClientAssignment deal = plan.deal();
        Map<InetSocketAddress, Long> asked = IntStream.range(
                        0, plan.workload().stages().clients())
                .mapToObj(client -> watches.get(deal.targetOf(client)).address())
                .collect(Collectors.groupingBy(Function.identity(), HashMap::new, Collectors.counting()));
        List<String> warnings = new ArrayList<>();
        for (ServerMonitor server : watches) {
            Long sessions = asked.remove(server.address());
            ObjectNode first = server.first();
            if (sessions != null && first != null) {
                SessionLimitCheck.warning(server.target(), first.path("options"), sessions)
                        .ifPresent(warnings::add);
            }
        }
        return warnings;
    }

    void markWarm() {
        watches.forEach(server -> warmReadings.put(server, server.read()));
    }

    /** Reads the servers while the clients are still there. */
    void markEnd() {
        readAll(END_PATIENCE, endReadings);
        watches.forEach(
                server -> Optional.ofNullable(server.latest()).ifPresent(stats -> loadedReadings.put(server, stats)));
    }

    /** Reads them once the clients have left. */
    void markLast() {
        readAll(LOST_AFTER, lastReadings);
    }

    /** The notes on the sessions that were stalled when the load ended. */
    List<SessionNote> stalledAtEnd(ServerMonitor server) {
        return stalledIn(endReadings.get(server));
    }

    /**
     * The notes that have come since the load ended. Thousands of clients take a while to leave, and those that wait
     * their turn send no acks, so a stall that begins in that time is not the server's.
     */
    List<SessionNote> lastNotes(ServerMonitor server) {
        Stream<SessionNote> closed = server.takeClosed().stream();
        return endReadings.containsKey(server)
                ? closed.map(SessionNote::withoutStall).toList()
                : Stream.concat(closed, stalledIn(lastReadings.get(server)).stream())
                        .toList();
    }

    private static List<SessionNote> stalledIn(@Nullable ObjectNode reading) {
        return reading == null ? List.of() : StatsJson.readNotes(reading.path("stalled"));
    }

    /** Takes how long a server's clients have heard nothing, and how much of that their links can explain. */
    void checkSilence(ServerMonitor server, long unheardNanos, long allowanceNanos) {
        unexplainedSilenceNanos.put(server, unheardNanos - allowanceNanos);
        long silentNanos = Math.min(unheardNanos, System.nanoTime() - server.answeredNanos());
        if (silentNanos > LOST_AFTER.toNanos() + allowanceNanos) {
            lost.put(server, "nothing came from it for " + LOST_AFTER.toSeconds() + " s, and the run was ended");
        }
    }

    boolean isAnyLost() {
        return !lost.isEmpty();
    }

    ServerAccount account() {
        return ServerAccount.of(watches.stream().map(Servers::wholeRun).toList());
    }

    private static ServerStats wholeRun(ServerMonitor server) {
        ObjectNode first = server.first();
        ObjectNode last = server.latest();
        return new ServerStats(
                server.target().toString(),
                first == null || last == null || server.hasRestarted()
                        ? JsonNodeFactory.instance.objectNode()
                        : ServerFigures.over(first, first, last, last));
    }

    void addTo(Report.Builder report) {
        for (ServerMonitor server : watches) {
            whyLost(server)
                    .ifPresent(why -> report.invalid(
                            InvalidReason.Side.SERVER, "The server at " + server.target() + " was lost: " + why + "."));
            if (server.lackedPort()) {
                report.warning("No local port was free for a reading of " + server.target()
                        + ", so its figures may end before the run did.");
            }
            ObjectNode first = server.first();
            ObjectNode last = server.latest();
            if (first == null || last == null) {
                report.warning("The statistics of " + server.target() + " could not be read (" + server.trouble()
                        + "), so the stalls of clients that never read, or were closed, are missing.");
            }
            if (first != null && last != null && !server.hasRestarted()) {
                addFigures(server, first, last, report);
            } else if (watches.size() > 1) {
                // Left out, it would pass every threshold that the others do.
                report.server(server.target().toString(), JsonNodeFactory.instance.objectNode());
            }
        }
    }

    @Override
    public void close() {
        watches.forEach(ServerMonitor::close);
    }

    private void addFigures(ServerMonitor server, ObjectNode first, ObjectNode last, Report.Builder report) {
        Optional<ObjectNode> warm = warmReadings
                .getOrDefault(server, CompletableFuture.completedFuture(Optional.of(first)))
                .getNow(Optional.empty());
        ObjectNode end = endReadings.get(server);
        if (end == null) {
            end = ServerFigures.withTicksOf(last, loadedReadings.getOrDefault(server, first));
            report.warning("The server at " + server.target() + " was slow to give its statistics at the end,"
                    + " so its sessions, memory and CPU rates are from an earlier reading.");
        }
        ObjectNode figures = ServerFigures.over(first, warm.orElse(first), end, last);
        if (warm.isEmpty()) {
            figures.remove(ServerFigures.AFTER_WARM_UP);
            report.warning("The server at " + server.target()
                    + " gave no statistics after the warm-up, so its CPU rates and steady_tick_time are missing.");
        }
        report.server(server.target().toString(), figures);
        ServerFigures.warn(figures, report);
        ServerFigures.noteOldPeaks(first, end, report);
    }

    private Optional<String> whyLost(ServerMonitor server) {
        if (server.hasRestarted()) {
            return Optional.of("it was started again during the run");
        }
        if (lost.containsKey(server)) {
            return Optional.of(lost.get(server));
        }
        boolean missedLast = server.first() != null && !lastReadings.containsKey(server) && !server.lackedPort();
        if (missedLast) {
            return Optional.of("it no longer answered at the end (" + server.trouble() + ")");
        }
        // No frame followed to show how late it was, so the latencies would hide such a stop.
        long silentNanos = unexplainedSilenceNanos.getOrDefault(server, 0L);
        if (!endReadings.containsKey(server) && silentNanos > LONGEST_GAP.toNanos()) {
            return Optional.of(
                    "nothing came from it in the run's last " + Amounts.format(Duration.ofNanos(silentNanos)));
        }
        return Optional.empty();
    }

    private void readAll(Duration patience, Map<ServerMonitor, ObjectNode> into) {
        Map<ServerMonitor, CompletableFuture<Optional<ObjectNode>>> readings = new HashMap<>();
        for (ServerMonitor server : watches) {
            long patienceNanos = lost.containsKey(server) ? 0 : patience.toNanos();
            readings.put(
                    server, server.read().completeOnTimeout(Optional.empty(), patienceNanos, TimeUnit.NANOSECONDS));
        }
        readings.forEach((server, reading) -> reading.join().ifPresent(stats -> into.put(server, stats)));
    }
}
