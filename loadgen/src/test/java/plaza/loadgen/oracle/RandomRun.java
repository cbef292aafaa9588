package plaza.loadgen.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import plaza.engine.api.World;
import plaza.engine.client.Client;
import plaza.engine.client.ClientListener;
import plaza.engine.client.ClientSettings;
import plaza.engine.internal.stats.Budget;
import plaza.engine.internal.wire.Close;
import plaza.engine.options.EngineOptions;
import plaza.loadgen.client.ClientHandle;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.client.CohortReading;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Tally;
import plaza.loadgen.run.simulated.Simulator;
import plaza.loadgen.spec.workload.Cohort;
import plaza.loadgen.spec.workload.FaultSchedule;
import plaza.loadgen.spec.workload.Impairment;

/** Runs a trial with every check, brings mishaps on its troubled clients, and then has every mirror come right. */
final class RandomRun implements ClientHooks {
    /** A step is no whole number of ticks, so that mishaps come at every phase of a tick. */
    private static final long STEP_NANOS = 487_000_000;
    /** Under {@code Recovery=ack} a loss is mended only after a history of frames, which in a still world come one a second. */
    private static final long MOST_SETTLING_NANOS = 300_000_000_000L;

    private static final int HEALTHY = 0;

    private enum Mishap {
        PAUSE,
        BLACKOUT,
        LAG_SPIKE,
        KEY_DRIFT,
        VALUE_DRIFT
    }

    private final Trial trial;
    private final boolean isGame;
    private final Coverage coverage;
    private final SplittableRandom random;
    private final Oracle oracle;
    private final int[] cohortOf;
    private final PlayoutCheck[] playouts;
    private final RecoveryCheck[] recoveries;
    /** When each client's mishap ends, or 0 if it has none. */
    private final long[] reliefNanos;

    private Simulator simulator;

    RandomRun(Trial trial, Coverage coverage) {
        this(trial, trial.world(), coverage);
    }

    RandomRun(Trial trial, World world, Coverage coverage) {
        this.trial = trial;
        isGame = world instanceof RandomGame;
        this.coverage = coverage;
        random = new SplittableRandom(trial.seed()).split();
        oracle = new Oracle(world, trial.options(), () -> simulator.engine());
        cohortOf = trial.workload().assignCohorts();
        playouts = new PlayoutCheck[cohortOf.length];
        recoveries = new RecoveryCheck[cohortOf.length];
        reliefNanos = new long[cohortOf.length];
    }

    @Override
    public ClientSettings settings(int id, ClientSettings usual) {
        return trial.offerOf(id).applyTo(usual);
    }

    @Override
    public ClientListener follow(int id, Supplier<Client> client, ClientListener meter) {
        playouts[id] = new PlayoutCheck(id, () -> simulator.nowNanos());
        recoveries[id] = new RecoveryCheck(id, trial, client);
        return new Both(oracle.follow(id, trial.offerOf(id), client, meter), new Both(playouts[id], recoveries[id]));
    }

    /** The engine is given what {@code between} makes of the oracle's world. */
    void run(UnaryOperator<World> between) {
        try (Simulator opened =
                new Simulator(between.apply(oracle), trial.server(), trial.workload(), trial.transport(), this)) {
            simulator = opened;
            while (simulator.nowNanos() < trial.activeTicks() * Trial.TICK_NANOS) {
                step();
                simulator.clients().forEachClient(this::trouble, simulator.nowNanos());
            }
            settle();
            List<Tally> cohorts = simulator.clients().finish(simulator.nowNanos()).cohorts().stream()
                    .map(CohortReading::figures)
                    .toList();
            checkFigures(cohorts);
            coverage.add(simulator.engine().snapshot(0));
            coverage.add(trial, cohorts, clients().mapToObj(oracle::checkOf).toList());
            clients().mapToObj(oracle::messagesOf).forEach(coverage::add);
            checkPools();
        } catch (AssertionError | RuntimeException failure) {
            throw new AssertionError(trial + ": " + failure, failure);
        }
    }

    private void step() {
        simulator.advanceTo(simulator.nowNanos() + STEP_NANOS);
    }

    private void trouble(ClientHandle puppet) {
        int id = puppet.id();
        for (int orders = !isGame ? 0 : random.nextInt(100) == 0 ? 300 : random.nextInt(3); orders > 0; orders--) {
            oracle.messagesOf(id).order(simulator.nowNanos());
        }
        if (reliefNanos[id] != 0 && simulator.nowNanos() >= reliefNanos[id]) {
            relieve(puppet, cohort(id).link());
        } else if (puppet.cohort().startsWith(Trial.TROUBLED) && random.nextInt(reliefNanos[id] == 0 ? 12 : 50) == 0) {
            Mishap mishap = Mishap.values()[random.nextInt(Mishap.values().length)];
            begin(mishap, puppet);
            coverage.saw(mishap);
            reliefNanos[id] = simulator.nowNanos() + random.nextLong(random.nextInt(4) == 0 ? 16 : 5) * STEP_NANOS;
        }
    }

    private void begin(Mishap mishap, ClientHandle puppet) {
        switch (mishap) {
            case PAUSE -> {
                playouts[puppet.id()].beforePause();
                puppet.setPaused(true);
            }
            case BLACKOUT -> puppet.impair(new Impairment(1, Duration.ZERO, Duration.ZERO, 0, 0, 0));
            case LAG_SPIKE ->
                puppet.impair(new Impairment(0, Duration.ofMillis(random.nextInt(4000)), Duration.ZERO, 0, 0, 0));
            case KEY_DRIFT, VALUE_DRIFT -> {
                boolean inValues = mishap == Mishap.VALUE_DRIFT;
                if (puppet.client().corruptMirror(random.nextLong(), inValues, simulator.nowNanos())) {
                    oracle.checkOf(puppet.id()).onSpoilt(inValues);
                    recoveries[puppet.id()].onSpoilt();
                }
            }
        }
    }

    private void relieve(ClientHandle puppet, Impairment link) {
        reliefNanos[puppet.id()] = 0;
        puppet.impair(link);
        playouts[puppet.id()].beforeWaking();
        puppet.setPaused(false);
    }

    /** The world is still by now. With every link clear, each client that reads must come to hold its whole view. */
    private void settle() {
        simulator.clients().forEachClient(puppet -> relieve(puppet, Impairment.NONE), simulator.nowNanos());
        if (oracle.isNaive) {
            simulator.clients().forEachClient(this::reconnectIfTroubled, simulator.nowNanos());
        }
        long fromNanos = simulator.nowNanos();
        int[] behind;
        do {
            step();
            behind = clients()
                    .filter(id -> !hasSettled(id, fromNanos / Trial.TICK_NANOS + 1))
                    .filter(id -> !cohort(id).has(FaultSchedule.Kind.WEDGE))
                    .toArray();
        } while (behind.length > 0 && simulator.nowNanos() < fromNanos + MOST_SETTLING_NANOS);
        assertThat(IntStream.of(behind)
                        .mapToObj(id -> oracle.checkOf(id) + "; " + oracle.messagesOf(id))
                        .toList())
                .as("the clients that never came right")
                .isEmpty();
    }

    private boolean hasSettled(int id, long afterTick) {
        return isTooOld(id)
                ? oracle.checkOf(id).wasRefused
                : oracle.checkOf(id).lastExactTick > afterTick
                        && oracle.messagesOf(id).isComplete();
    }

    /** Under {@code Recovery=naive} nothing else mends a mirror. */
    private void reconnectIfTroubled(ClientHandle client) {
        if (cohortOf[client.id()] != HEALTHY) {
            client.client().onDisconnected("cut", simulator.nowNanos());
        }
    }

    /** A game needs features, so it refuses a client that has none. */
    private boolean isTooOld(int id) {
        return isGame && trial.offerOf(id) == Offer.NO_FEATURES;
    }

    private void checkPools() {
        simulator.engine().closeSessions(new Close(Close.NORMAL, "the run is over"));
        simulator.advanceTo(simulator.nowNanos());
        Map<String, Budget.Usage> pools = simulator.engine().snapshot(0).pools();
        assertThat(pools.values()).as("the pools").allMatch(pool -> pool.peakBytes() <= pool.budgetBytes());
        assertThat(List.of(pools.get("frame"), pools.get("ingress")))
                .as("the pools with no sessions")
                .allMatch(pool -> pool.usedBytes() == 0);
    }

    private void checkFigures(List<Tally> cohorts) {
        assertThat(clients().filter(id -> oracle.checkOf(id).wasRefused))
                .as("the clients that were refused")
                .allMatch(this::isTooOld);
        Tally healthy = cohorts.get(HEALTHY);
        for (Counter counter : List.of(
                Counter.REBUILDS, Counter.RESTARTS, Counter.UNDERRUNS, Counter.LOST_FRAMES, Counter.RECONNECTS)) {
            if (!Trial.isLowered(trial.options(), EngineOptions.FRAME_POOL_BUDGET_BYTES)) {
                assertThat(healthy.count(counter))
                        .as("%s of the healthy", counter)
                        .isZero();
            }
        }
        for (Tally cohort : cohorts) {
            assertThat(cohort.closes().keySet())
                    .as("the close codes")
                    .isSubsetOf(
                            Close.NORMAL,
                            Close.LOST,
                            Close.TRY_AGAIN_LATER,
                            Close.SILENT,
                            Close.NO_HELLO,
                            Close.REFUSED);
        }
    }

    private IntStream clients() {
        return IntStream.range(0, cohortOf.length);
    }

    private Cohort cohort(int id) {
        return trial.workload().cohorts().get(cohortOf[id]);
    }
}
