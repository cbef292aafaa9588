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
public record GeneratorSettings(
        @Nullable ShardId shardId, @Nullable Instant startAt, List<InetAddress> sources) {
    public static final GeneratorSettings WHOLE = new GeneratorSettings(null, null, List.of());

    public GeneratorSettings {
        sources = List.copyOf(sources);
    }
}
