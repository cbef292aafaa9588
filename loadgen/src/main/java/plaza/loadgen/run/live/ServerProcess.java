package plaza.loadgen.run.live;

import static java.util.Objects.requireNonNullElse;

import java.net.InetAddress;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import plaza.loadgen.report.model.ServerStats;

/**
 * One of the servers that a URL leads to, as its statistics show it.
 *
 * @param first its reading from before the run, if it was found by then
 * @param askedNanos when its latest reading was asked for, by {@link System#nanoTime}
 * @param addresses at which it has answered
 */
record ServerProcess(
        @Nullable ServerStats first,
        ServerStats latest,
        long askedNanos,
        ServerLifetime lifetime,
        Set<InetAddress> addresses) {
    static ServerProcess of(ServerStats reading, InetAddress address, long askedNanos, long answeredNanos) {
        long uptimeNanos = (long) (reading.uptimeSeconds().orElse(0) * 1e9);
        ServerLifetime lifetime = new ServerLifetime(askedNanos - uptimeNanos, answeredNanos - uptimeNanos, askedNanos);
        return new ServerProcess(null, reading, askedNanos, lifetime, Set.of(address));
    }

    /** The instant of its start, which no other server shares. */
    String id() {
        return requireNonNullElse(latest.startedAt(), "");
    }

    ServerProcess followedBy(ServerProcess later) {
        Set<InetAddress> all = new HashSet<>(addresses);
        all.addAll(later.addresses);
        return new ServerProcess(first, later.latest, later.askedNanos, later.lifetime, all);
    }

    ServerProcess countingFromLatest() {
        return new ServerProcess(latest, latest, askedNanos, lifetime, addresses);
    }
}
