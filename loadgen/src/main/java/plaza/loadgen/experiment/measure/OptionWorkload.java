package plaza.loadgen.experiment.measure;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.internal.stats.Stat;
import plaza.engine.options.EngineOptions;
import plaza.engine.options.Setting;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.Cohort;
import plaza.loadgen.spec.workload.Impairment;
import plaza.loadgen.spec.workload.ProtocolSpec;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

/**
 * The workload that exercises an option, and the evidence that it did.
 *
 * @param scenario the defaults that the user's own flags and files override
 * @param counters for a shape of the tick, those that must each move in some arm. Any other option is simulated, and
 *     its evidence is that the arms' runs differ.
 */
public record OptionWorkload(Scenario scenario, List<Stat> counters) {
    private static final Stages SIMULATED_STAGES = Stages.of(40, null, Duration.ofSeconds(20));

    private static final EngineOptions USUAL = EngineOptions.defaults();
    private static final EngineOptions SMALL_FRAMES = USUAL.with(EngineOptions.FRAME_BYTES, 1024);
    private static final OptionWorkload CHURNING = simulated("healthy=60,churn=40", Transport.WS, 0);
    private static final OptionWorkload LAGGING = simulated("healthy=50,lossy=30,slow=20", Transport.WS, 100);
    private static final OptionWorkload STALLING = simulated("healthy=50,hidden=25,slow=15,wedged=10", Transport.WS, 0);

    private static final Map<Setting<?>, OptionWorkload> BY_OPTION = Map.ofEntries(
            entry(EngineOptions.MAX_SESSIONS, CHURNING),
            entry(EngineOptions.OBSERVERS_PER_SESSION, CHURNING),
            entry(EngineOptions.KNOWN_ENTITIES_PER_SESSION, CHURNING),
            entry(EngineOptions.ENTER_BUDGET_PER_FRAME, CHURNING),
            entry(EngineOptions.FRAME_BYTES, CHURNING),
            entry(EngineOptions.CLIENT_MESSAGE_BYTES, CHURNING),
            entry(EngineOptions.INGRESS_RING_BYTES, CHURNING),
            entry(EngineOptions.INGRESS_POOL_BUDGET_BYTES, CHURNING),
            entry(EngineOptions.FRAME_POOL_BUDGET_BYTES, STALLING),
            entry(EngineOptions.STATE_POOL_BUDGET_BYTES, CHURNING),
            entry(EngineOptions.IDLE_BLOCK_TICKS, CHURNING),
            entry(EngineOptions.CLOSE_STALLED_AFTER, STALLING),
            entry(EngineOptions.LAG_SKIP_RTT_ALLOWANCE_MS, LAGGING),
            entry(EngineOptions.PING_HZ, LAGGING),
            entry(EngineOptions.RECOVERY, simulated("healthy=50,lossy=50", Transport.UDP, 0)),
            entry(EngineOptions.BASELINE_HISTORY, simulated("healthy=40,lossy=40,hidden=20", Transport.UDP, 400)),
            entry(EngineOptions.ON_STALL, STALLING),
            entry(EngineOptions.CLOSE_PARKED_AFTER, STALLING),
            entry(EngineOptions.WORKERS, timed(USUAL, Stat.TICKS_STAGED)),
            entry(EngineOptions.COLLAPSE_BELOW_WORK_UNITS, timed(USUAL, Stat.TICKS_COLLAPSED, Stat.TICKS_STAGED)),
            entry(EngineOptions.CELL_KEYED_INTEREST, timed(USUAL, Stat.BROAD_QUERIES_SHARED)),
            entry(EngineOptions.INTEREST_GROUP_CAP, timed(USUAL, Stat.INTEREST_GROUPS_CUT)),
            entry(
                    EngineOptions.DYNAMIC_FRAME_SCHEDULING,
                    timed(USUAL, Stat.FRAME_CHUNKS_DYNAMIC, Stat.FRAME_CHUNKS_FIXED)),
            entry(EngineOptions.GATE_PROJECTION_ON_CHANGES, timed(USUAL, Stat.SLOTS_GATED)),
            entry(EngineOptions.GATHER_PREFETCH, timed(USUAL, Stat.CLUSTERS_PREFETCHED)),
            entry(EngineOptions.MEASURE_INTEREST_PHASES, timed(USUAL, Stat.INTEREST_NARROW_NANOS)),
            entry(EngineOptions.INCREMENTAL_INTEREST, timed(USUAL, Stat.INTEREST_INCREMENTAL_WALKS)),
            entry(EngineOptions.SPARSE_TOPOLOGY, timed(USUAL, Stat.CLUSTERS_SKIPPED)),
            entry(
                    EngineOptions.SHARED_CLUSTER_BLOCKS,
                    timed(USUAL, Stat.SHARED_RUNS_COPIED).onPlainWire()),
            entry(
                    EngineOptions.VERIFY_SHARED_RUNS,
                    timed(USUAL.with(EngineOptions.SHARED_CLUSTER_BLOCKS, true), Stat.SHARED_RUNS_VERIFIED)
                            .onPlainWire()),
            entry(EngineOptions.OWED_SLOT_CARRY, timed(SMALL_FRAMES, Stat.OWED_SLOTS_CARRIED)),
            entry(
                    EngineOptions.OWED_SLICE_MULTIPLIER,
                    timed(SMALL_FRAMES.with(EngineOptions.ENTER_BUDGET_PER_FRAME, 50), Stat.OWED_SLICES_CUT)));

    public static OptionWorkload of(Setting<?> option) {
        return requireNonNull(BY_OPTION.get(option), () -> "OptionWorkload has no entry for " + option);
    }

    /** The scenario at a size that a simulation gets through many times. */
    public Scenario scenarioToSimulate() {
        return scenario.withWorkload(scenario.workload().withStages(SIMULATED_STAGES));
    }

    /** For an option that does nothing with compact frames. */
    private OptionWorkload onPlainWire() {
        Workload workload = scenario.workload().withProtocol(ProtocolSpec.PLAZA.withWire(ProtocolSpec.PLAIN_WIRE));
        return new OptionWorkload(scenario.withWorkload(workload), counters);
    }

    private static OptionWorkload timed(EngineOptions options, Stat... counters) {
        Scenario usual = Scenario.defaults();
        return new OptionWorkload(usual.withServer(usual.server().withOptions(options)), List.of(counters));
    }

    private static OptionWorkload simulated(String mix, Transport transport, int latencyMillis) {
        Workload workload = Workload.defaults()
                .withCohorts(Cohort.parseMix(mix, List.of()))
                .withLink(new Impairment(0, Duration.ofMillis(latencyMillis), Duration.ZERO, 0, 0, 0));
        // Frames are the same with any number of workers, and so few clients are simulated fastest by one.
        ServerSpec server = ServerSpec.defaults().withOptions(USUAL.with(EngineOptions.WORKERS, 1));
        return new OptionWorkload(new Scenario(server, workload, transport, List.of()), List.of());
    }
}
