package plaza.loadgen.experiment.measure;

import java.time.Duration;
import java.util.List;
import plaza.engine.internal.stats.Stat;
import plaza.engine.options.EngineOptions;
import plaza.engine.options.Group;
import plaza.engine.options.Setting;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.endpoint.Transport;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.Cohort;
import plaza.loadgen.spec.workload.Impairment;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

/** What makes each option matter: a workload that reaches it, and for a shape the counters which show that it did. */
public final class Exercise {
    private static final int SIMULATED_CLIENTS = 40;
    private static final Duration SIMULATED_TIME = Duration.ofSeconds(20);

    private Exercise() {}

    /** The scenario that the user's own flags and files are laid over. */
    public static Scenario defaultsFor(Setting<?> setting) {
        Scenario usual = Scenario.defaults();
        EngineOptions options = usual.server().options();
        if (setting.group() == Group.SHAPE) {
            EngineOptions needed = switch (setting.name()) {
                case "VerifySharedRuns" -> options.with(EngineOptions.SHARED_CLUSTER_BLOCKS, true);
                case "OwedSlotCarry" -> options.with("FrameBytes", "1KiB");
                case "OwedSliceMultiplier" -> options.with("FrameBytes", "1KiB").with("EnterBudgetPerFrame", "50");
                default -> options;
            };
            return new Scenario(usual.server().withOptions(needed), usual.workload(), usual.transport(), List.of());
        }
        return switch (setting.name()) {
            case "Recovery" -> simulated("healthy=50,lossy=50", Transport.UDP, Impairment.NONE);
            case "BaselineHistory" -> simulated("healthy=40,lossy=40,hidden=20", Transport.UDP, delayed(400));
            case "LagSkipRttAllowanceMs", "PingHz" ->
                simulated("healthy=50,lossy=30,slow=20", Transport.WS, delayed(100));
            case "CloseStalledAfter", "OnStall", "CloseParkedAfter", "FramePoolBudgetBytes" ->
                simulated("healthy=50,hidden=25,slow=15,wedged=10", Transport.WS, Impairment.NONE);
            default -> simulated("healthy=60,churn=40", Transport.WS, Impairment.NONE);
        };
    }

    /** Counters of which one at least moves, in some arm, when a shape's other path runs. */
    static List<Stat> signsOf(Setting<?> setting) {
        return switch (setting.name()) {
            case "Workers" -> List.of(Stat.TICKS_STAGED);
            case "CollapseBelowWorkUnits" -> List.of(Stat.TICKS_COLLAPSED, Stat.TICKS_STAGED);
            case "CellKeyedInterest" -> List.of(Stat.BROAD_QUERIES_SHARED);
            case "InterestGroupCap" -> List.of(Stat.INTEREST_GROUPS_CUT);
            case "DynamicFrameScheduling" -> List.of(Stat.FRAME_CHUNKS_DYNAMIC, Stat.FRAME_CHUNKS_FIXED);
            case "GateProjectionOnChanges" -> List.of(Stat.SLOTS_GATED);
            case "GatherPrefetch" -> List.of(Stat.CLUSTERS_PREFETCHED);
            case "MeasureInterestPhases" -> List.of(Stat.INTEREST_NARROW_NANOS);
            case "IncrementalInterest" -> List.of(Stat.INTEREST_INCREMENTAL_WALKS);
            case "SparseTopology" -> List.of(Stat.CLUSTERS_SKIPPED);
            case "SharedClusterBlocks" -> List.of(Stat.SHARED_RUNS_COPIED);
            case "VerifySharedRuns" -> List.of(Stat.SHARED_RUNS_VERIFIED);
            case "OwedSlotCarry" -> List.of(Stat.OWED_SLOTS_CARRIED);
            case "OwedSliceMultiplier" -> List.of(Stat.OWED_SLICES_CUT);
            default -> throw new IllegalArgumentException("No counter is named for " + setting);
        };
    }

    private static Impairment delayed(int millis) {
        return new Impairment(0, Duration.ofMillis(millis), Duration.ZERO, 0, 0, 0);
    }

    private static Scenario simulated(String mix, Transport transport, Impairment link) {
        Workload workload = Workload.defaults()
                .withStages(Stages.of(SIMULATED_CLIENTS, null, SIMULATED_TIME))
                .withCohorts(Cohort.parseMix(mix, List.of()))
                .withLink(link);
        // Frames are the same with any number of workers, and so few clients are simulated fastest by one.
        EngineOptions alone = EngineOptions.defaults().with(EngineOptions.WORKERS, 1);
        return new Scenario(ServerSpec.defaults().withOptions(alone), workload, transport, List.of());
    }
}
