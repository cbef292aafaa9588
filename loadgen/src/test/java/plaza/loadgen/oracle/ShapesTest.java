package plaza.loadgen.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import plaza.engine.api.World;
import plaza.engine.client.ClientListener;
import plaza.engine.client.Frame;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.internal.stats.Stat;
import plaza.engine.options.EngineOptions;
import plaza.engine.options.Sameness;
import plaza.engine.options.Setting;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.spec.workload.Cohort;
import plaza.loadgen.spec.workload.CommandPlan;
import plaza.loadgen.spec.workload.FaultSchedule;
import plaza.loadgen.spec.workload.Impairment;
import plaza.loadgen.spec.workload.Stages;

/** Holds each shape of the tick to its promise of sameness, over random worlds with loss and pauses. */
class ShapesTest {
    private static final int SEEDS = 2;
    private static final List<String> ONLY_ON_WIRE_1 = List.of("SharedClusterBlocks", "VerifySharedRuns");

    /** Most switches are compared with the same run. */
    private static final Map<List<Object>, Outcome> EXPECTED = new HashMap<>();

    /** What a run's clients were sent and came to hold, and what the server counted. */
    private record Outcome(List<Long> frames, List<Long> states, Map<Integer, Long> lastStates, ServerStats server) {
        double count(Stat stat) {
            return server.count(stat).orElseThrow();
        }
    }

    /** Each names an option and the settings around it, two values, and a counter that shows each value's path ran. */
    static Stream<Arguments> switches() {
        String full = "IncrementalInterest=off";
        return Stream.of(
                Arguments.of("CollapseBelowWorkUnits", full, "0", Stat.TICKS_STAGED, "max", Stat.TICKS_COLLAPSED),
                Arguments.of(
                        "CellKeyedInterest", full, "off", Stat.BROAD_QUERIES_DIRECT, "on", Stat.BROAD_QUERIES_SHARED),
                Arguments.of("InterestGroupCap", full, "0", Stat.BROAD_QUERIES_SHARED, "1", Stat.INTEREST_GROUPS_CUT),
                Arguments.of(
                        "DynamicFrameScheduling",
                        full,
                        "off",
                        Stat.FRAME_CHUNKS_FIXED,
                        "on",
                        Stat.FRAME_CHUNKS_DYNAMIC),
                Arguments.of("GateProjectionOnChanges", full, "off", Stat.SLOTS_COMPARED, "on", Stat.SLOTS_GATED),
                Arguments.of("GatherPrefetch", full, "off", Stat.UPDATES_SENT, "on", Stat.CLUSTERS_PREFETCHED),
                Arguments.of(
                        "MeasureInterestPhases",
                        full,
                        "off",
                        Stat.INTEREST_FULL_WALKS,
                        "on",
                        Stat.INTEREST_NARROW_NANOS),
                Arguments.of(
                        "IncrementalInterest",
                        full,
                        "off",
                        Stat.INTEREST_FULL_WALKS,
                        "on",
                        Stat.INTEREST_INCREMENTAL_WALKS),
                Arguments.of("SparseTopology", full, "off", Stat.UPDATES_SENT, "on", Stat.CLUSTERS_SKIPPED),
                Arguments.of("SharedClusterBlocks", full, "off", Stat.UPDATES_SENT, "on", Stat.SHARED_RUNS_COPIED),
                Arguments.of(
                        "VerifySharedRuns",
                        "SharedClusterBlocks=on",
                        "off",
                        Stat.SHARED_RUNS_COPIED,
                        "on",
                        Stat.SHARED_RUNS_VERIFIED),
                Arguments.of(
                        "OwedSlotCarry", "FrameBytes=1KiB", "on", Stat.OWED_SLOTS_CARRIED, "off", Stat.OWED_VIEW_WALKS),
                Arguments.of(
                        "OwedSliceMultiplier",
                        "FrameBytes=1KiB",
                        "0",
                        Stat.OWED_SLOTS_CARRIED,
                        "1",
                        Stat.OWED_SLICES_CUT));
    }

    @Test
    void everyShapeHasItsCase() {
        assertThat(Stream.concat(switches().map(each -> each.get()[0]), Stream.of("Workers")))
                .containsExactlyInAnyOrderElementsOf(EngineOptions.all().stream()
                        .filter(each -> each.sameness().isPresent())
                        .map(Setting::name)
                        .toList());
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("switches")
    void aSwitchAloneKeepsItsPromise(
            String option, String around, String plain, Stat plainRan, String other, Stat otherRan) {
        Sameness promise = EngineOptions.find(option).sameness().orElseThrow();
        double plainCount = 0;
        double otherCount = 0;
        for (int seed = 1; seed <= SEEDS; seed++) {
            Trial trial = trial(seed, promise).with(around).onWire(ONLY_ON_WIRE_1.contains(option) ? 1 : 2);
            Trial before = trial.with(option + "=" + plain);
            Outcome expected = EXPECTED.computeIfAbsent(
                    List.of(
                            before.toString(),
                            promise,
                            before.workload().protocol().wire()),
                    key -> run(before));
            assertThat(expected.count(otherRan))
                    .as("%s with %s=%s", otherRan, option, plain)
                    .isZero();
            plainCount += expected.count(plainRan);
            for (int workers : new int[] {1, 2, 5}) {
                Trial changed = trial.with(option + "=" + other, "Workers=" + workers);
                Outcome actual = run(changed);
                assertSame(promise, expected, actual, changed);
                otherCount += actual.count(otherRan);
            }
        }
        assertThat(plainCount).as("%s", plainRan).isPositive();
        assertThat(otherCount).as("%s", otherRan).isPositive();
    }

    @ParameterizedTest
    @EnumSource(Sameness.class)
    void randomCombinationsKeepTheWeakestOfTheirPromises(Sameness promise) {
        for (int seed = 11; seed <= 16; seed++) {
            Trial trial = trial(seed, promise);
            Trial mixed = trial.withRandomShapes(
                            setting -> setting.sameness().orElseThrow().compareTo(promise) <= 0)
                    .with("Workers=" + new int[] {1, 2, 5}[seed % 3]);
            assertThat(mixed.options()).isNotEqualTo(trial.options());
            assertSame(promise, run(trial), run(mixed), mixed);
        }
    }

    @Test
    void aShortFramePoolGoesToTheSameSessionsWithAnyNumberOfWorkers() {
        Trial trial = trial(2, Sameness.BYTE).with("FramePoolBudgetBytes=4KiB");
        Outcome expected = run(trial);

        assertThat(expected.count(Stat.SKIPPED_POOL)).isPositive();
        assertSame(Sameness.BYTE, expected, run(trial.with("Workers=5")), trial);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void aGamesFramesAreTheSameWithAnyNumberOfWorkers(long seed) {
        Trial trial = trial(seed, Sameness.BYTE).with("CollapseBelowWorkUnits=0");
        assertSame(
                Sameness.BYTE,
                run(trial, new RandomGame(seed, 300, 80)),
                run(trial.with("Workers=5"), new RandomGame(seed, 300, 80)),
                trial);
    }

    /** Enough clients for several chunks, on a stream and on UDP by turns, and with time to converge if they must. */
    private static Trial trial(long seed, Sameness promise) {
        Trial base = Trial.of(seed)
                .with("Recovery=proven", "OnStall=park", "CloseStalledAfter=1s", "PingHz=4", "EnterBudgetPerFrame=20");
        Impairment loss = new Impairment(0.05, Duration.ofMillis(20), Duration.ZERO, 0, 0, 0);
        FaultSchedule pause =
                new FaultSchedule(FaultSchedule.Kind.PAUSE, Duration.ofMillis(500), null, Duration.ofSeconds(2), 1);
        List<Cohort> cohorts = List.of(
                Cohort.builtIn("healthy", 2),
                new Cohort("lossy", 1, List.of(), loss, List.of(CommandPlan.DEFAULT)),
                new Cohort("hidden", 1, List.of(pause), Impairment.NONE, List.of(CommandPlan.DEFAULT)));
        Stages stages =
                Stages.of(36, Duration.ofMillis(100), Duration.ofSeconds(promise == Sameness.CONVERGE ? 10 : 4));
        Trial trial = new Trial(
                seed,
                base.options(),
                base.workload().withCohorts(cohorts).withStages(stages),
                seed % 2 == 0 ? Transport.WS : Transport.UDP);
        return promise == Sameness.STATE ? trial.with("FrameBytes=256KiB") : trial;
    }

    private static void assertSame(Sameness promise, Outcome expected, Outcome actual, Trial trial) {
        assertThat(actual.states()).isNotEmpty();
        assertThat(actual.lastStates()).as("%s: the last mirrors", trial).isEqualTo(expected.lastStates());
        assertThat(promise == Sameness.CONVERGE || actual.states().equals(expected.states()))
                .as("%s: each mirror", trial)
                .isTrue();
        assertThat(promise != Sameness.BYTE || actual.frames().equals(expected.frames()))
                .as("%s: each frame", trial)
                .isTrue();
    }

    private static Outcome run(Trial trial) {
        return run(trial, new RandomWorld(trial.seed(), 500, 80));
    }

    private static Outcome run(Trial trial, World world) {
        List<Long> frames = new ArrayList<>();
        List<Long> states = new ArrayList<>();
        Map<Integer, Long> lastStates = new HashMap<>();
        ClientHooks witness = (id, client, meter) -> new Both(meter, new ClientListener() {
            @Override
            public void onFrameArrived(Frame frame) {
                frames.add((long) id << 32 ^ frame.bytes().hashCode());
            }

            @Override
            public void onFrameApplied(Frame frame, long atNanos) {
                lastStates.put(id, client.get().mirror().valueDigest());
                states.add(lastStates.get(id) + frame.tick());
            }
        });
        Report report = trial.run(world, witness);
        assertThat(report.total().count(Counter.DIVERGENCES))
                .as("%s: divergences", trial)
                .isZero();
        return new Outcome(frames, states, lastStates, report.servers().get(0));
    }
}
