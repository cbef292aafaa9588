package plaza.loadgen.live;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import plaza.loadgen.net.Trust;
import plaza.loadgen.plan.Target;
import plaza.loadgen.plan.Workload;
import plaza.loadgen.server.ServerSpec;

/**
 * A workload, and where it goes.
 *
 * @param token the servers' access token, or an empty string
 * @param ownServer what the server is, if this process started it
 */
public record LivePlan(
        Workload workload,
        List<Target> targets,
        String token,
        Trust trust,
        @Nullable ServerSpec ownServer) {
    public LivePlan {
        targets = List.copyOf(targets);
    }

    /** The ids of the clients that this process runs. */
    int[] clientIds() {
        return IntStream.range(0, workload.stages().clients()).toArray();
    }

    @Override
    public String toString() {
        return workload + " against " + targets;
    }
}
