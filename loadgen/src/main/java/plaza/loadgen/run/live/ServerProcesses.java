package plaza.loadgen.run.live;

import io.netty.util.NetUtil;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import plaza.loadgen.report.model.ServerStats;

/**
 * The servers that one URL leads to, as their statistics and their clients' clocks show them. Servers that run side by
 * side share the load, and one that starts only after another's last sign of life has replaced it. Any thread may call.
 */
final class ServerProcesses {
    /** More than a load balancer has. Any further ones are treated as giving no statistics. */
    static final int MAX_PROCESSES = 256;

    /** Clients ping every second, so a server that they have not heard for this long has none left. */
    private static final long UNHEARD_NANOS = TimeUnit.SECONDS.toNanos(3);

    private final Map<String, ServerProcess> byId = new LinkedHashMap<>();
    private List<ServerLifetime> heard = List.of();
    private boolean areSeveral;

    synchronized void add(ServerProcess reading) {
        if (byId.size() < MAX_PROCESSES || byId.containsKey(reading.id())) {
            byId.merge(reading.id(), reading, ServerProcess::followedBy);
            areSeveral = areSeveral
                    || all().stream()
                            .anyMatch(other -> !other.id().equals(reading.id())
                                    && other.lifetime().overlaps(reading.lifetime()));
        }
    }

    /** Takes all the servers that the clients have heard so far. */
    synchronized void hear(List<ServerLifetime> clocks) {
        heard = clocks;
        List<ServerLifetime> all = Stream.concat(clocks.stream(), all().stream().map(ServerProcess::lifetime))
                .toList();
        areSeveral = areSeveral
                || clocks.stream()
                        .anyMatch(
                                one -> all.stream().anyMatch(other -> !one.mayBeSameAs(other) && one.overlaps(other)));
    }

    /** Counts the run from the readings since this time, if there are any, and forgets the servers that gave none. */
    synchronized void beginRun(long sinceNanos) {
        if (!readSince(sinceNanos).isEmpty()) {
            byId.values().removeIf(process -> process.askedNanos() < sinceNanos);
            byId.replaceAll((id, process) -> process.countingFromLatest());
        }
    }

    /** In the order in which they were found. */
    synchronized List<ServerProcess> all() {
        return List.copyOf(byId.values());
    }

    /** The latest readings by {@link ServerProcess#id}, of those that were asked at this time or later. */
    synchronized Map<String, ServerStats> readSince(long nanos) {
        return byId.values().stream()
                .filter(process -> process.askedNanos() >= nanos)
                .collect(Collectors.toMap(ServerProcess::id, ServerProcess::latest));
    }

    /** Whether two have run at the same time. */
    synchronized boolean areSeveral() {
        return areSeveral;
    }

    synchronized boolean hasRestarted() {
        return all().stream()
                .anyMatch(old -> all().stream()
                        .anyMatch(next -> next.first() == null
                                && !next.id().equals(old.id())
                                && next.lifetime().mayFollow(lifetimeOf(old))));
    }

    /** Whether clients have heard a server that gave no statistics. */
    synchronized boolean areSomeUnread() {
        return heard.stream()
                .anyMatch(clock ->
                        all().stream().noneMatch(process -> process.lifetime().mayBeSameAs(clock)));
    }

    /** Whether it had clients, and fell silent while the others went on. */
    synchronized boolean hasFallenSilent(ServerProcess process) {
        long untilNanos = lifetimeOf(process).untilNanos();
        return heard.stream().anyMatch(process.lifetime()::mayBeSameAs)
                && heard.stream().anyMatch(clock -> clock.untilNanos() > untilNanos + UNHEARD_NANOS);
    }

    /** What tells it from the others in a report: its address if it has one to itself, and otherwise its start. */
    synchronized String distinction(ServerProcess process) {
        boolean hasOwnAddress = all().size() > 1
                && process.addresses().size() == 1
                && all().stream()
                                .filter(other -> other.addresses().containsAll(process.addresses()))
                                .count()
                        == 1;
        return hasOwnAddress
                ? NetUtil.toAddressString(process.addresses().iterator().next())
                : "started " + process.id();
    }

    private ServerLifetime lifetimeOf(ServerProcess process) {
        return heard.stream()
                .filter(process.lifetime()::mayBeSameAs)
                .reduce(process.lifetime(), (known, clock) -> known.lastingUntil(clock.untilNanos()));
    }
}
