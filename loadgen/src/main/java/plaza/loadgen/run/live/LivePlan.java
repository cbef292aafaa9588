package plaza.loadgen.run.live;

import java.util.List;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.endpoint.Trust;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.steps.Placeholders;
import plaza.loadgen.spec.workload.ArrivalSequence;
import plaza.loadgen.spec.workload.ClientAssignment;
import plaza.loadgen.spec.workload.ShardId;
import plaza.loadgen.spec.workload.Workload;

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
        @Nullable ServerSpec ownServer,
        GeneratorSettings generator) {
    public LivePlan {
        targets = List.copyOf(targets);
        targets.forEach(target -> Placeholders.checkRequest(target, workload));
    }

    /** A whole run, which starts at once. */
    public LivePlan(
            Workload workload, List<Target> targets, String token, Trust trust, @Nullable ServerSpec ownServer) {
        this(workload, targets, token, trust, ownServer, GeneratorSettings.WHOLE);
    }

    ClientAssignment assignment() {
        return new ClientAssignment(workload, targets.size());
    }

    /** The arrivals that this process sends to the server at this place in the plan. */
    ArrivalSequence arrivalsAt(int target) {
        ShardId shardId = generator.shardId();
        ArrivalSequence all = new ArrivalSequence(workload).part(target, targets.size());
        return shardId == null ? all : all.part(shardId.index(), shardId.count());
    }

    /** The ids of the clients that this process runs. With arrivals, only their count matters: it has so many at once. */
    int[] clientIds() {
        ShardId shardId = generator.shardId();
        return shardId == null
                ? assignment().clientsOf(0, 1)
                : assignment().clientsOf(shardId.index(), shardId.count());
    }

    @Override
    public String toString() {
        return workload + " against " + targets;
    }
}
