package plaza.loadgen.run.live;

import java.net.InetAddress;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import plaza.loadgen.spec.workload.ShardId;

/**
 * This process's part in a run.
 *
 * @param shardId none, for the whole run
 * @param startAt none, for as soon as it is ready
 * @param sources the local addresses that clients connect from by turns; none leaves that to the system
 */
public record Placement(@Nullable ShardId shardId, @Nullable Instant startAt, List<InetAddress> sources) {
    public static final Placement WHOLE = new Placement(null, null, List.of());

    public Placement {
        sources = List.copyOf(sources);
    }
}
