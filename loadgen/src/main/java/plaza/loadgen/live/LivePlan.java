package plaza.loadgen.live;

import java.util.List;
import org.jspecify.annotations.Nullable;
import plaza.loadgen.net.Trust;
import plaza.loadgen.plan.Deal;
import plaza.loadgen.plan.Share;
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
        @Nullable ServerSpec ownServer,
        Placement placement) {
    public LivePlan {
        targets = List.copyOf(targets);
    }

    /** A whole run, which starts at once. */
    public LivePlan(
            Workload workload, List<Target> targets, String token, Trust trust, @Nullable ServerSpec ownServer) {
        this(workload, targets, token, trust, ownServer, Placement.WHOLE);
    }

    Deal deal() {
        return new Deal(workload, targets.size());
    }

    /** The ids of the clients that this process runs. */
    int[] clientIds() {
        Share share = placement.share();
        return share == null ? deal().hand(0, 1) : deal().hand(share.index(), share.count());
    }

    @Override
    public String toString() {
        return workload + " against " + targets;
    }
}
