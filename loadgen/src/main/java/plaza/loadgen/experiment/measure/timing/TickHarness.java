package plaza.loadgen.experiment.measure.timing;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import plaza.engine.api.World;
import plaza.engine.internal.Engine;
import plaza.engine.internal.EngineEnvironment;
import plaza.engine.internal.watchdog.Watchdog;
import plaza.engine.internal.wire.Features;
import plaza.engine.internal.wire.Hello;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.run.simulated.Simulator;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.server.WorldLog;
import plaza.loadgen.spec.server.Worlds;
import plaza.loadgen.spec.workload.Cohort;
import plaza.loadgen.spec.workload.CommandPlan;
import plaza.loadgen.spec.workload.Impairment;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

/** An engine and its clients on a virtual clock, with the tick left for the caller to run and time. */
public final class TickHarness implements AutoCloseable {
    private static final Duration RAMP = Duration.ofSeconds(1);
    private static final Duration ENDLESS = Duration.ofDays(7);
    private static final int TICKS_AFTER_RAMP = 20;

    private final Workload workload;
    private final Engine engine;
    private final @Nullable Simulator simulator;
    private final List<AckOnlyClient> ackOnlyClients = new ArrayList<>();
    private final int[] cohortOf;
    private final SplittableRandom random;
    private final CRC32C checksum = new CRC32C();
    private final Watchdog watchdog = new Watchdog(WorldLog::warn);

    /** Starts the world, and runs it until this many clients have joined and filled their views. */
    public TickHarness(World world, Scenario scenario, int clients) {
        this(world, scenario, Stages.of(clients, RAMP, ENDLESS));
        for (int i = 0; i < ticksToFillViews(); i++) {
            watchdog.enter();
            engine.tick(prepareTick());
        }
        watchdog.exit();
    }

    private TickHarness(World world, Scenario scenario, Stages stages) {
        ServerSpec server = scenario.server();
        workload = scenario.workload().withStages(stages);
        cohortOf = workload.assignCohorts();
        random = new SplittableRandom(workload.seed());

        if (usesAckOnlyClients(scenario)) {
            simulator = null;
            watchdog.enter();
            engine = new Engine(
                    world,
                    Worlds.settingsOf(server),
                    server.options(),
                    new EngineEnvironment(System::nanoTime, random.split(), warning -> {}, () -> {}, ""));
        } else {
            simulator = new Simulator(world, server, workload, scenario.transport(), ClientHooks.NONE);
            engine = simulator.engine();
        }
        watchdog.exit();
    }

    /** Starts the world, and leaves the ticks in which the clients join to the caller. */
    static TickHarness beforeJoins(World world, Scenario scenario, int clients) {
        return new TickHarness(world, scenario, Stages.of(clients, RAMP, ENDLESS));
    }

    /** From the start, until every client has joined and filled its view. */
    long ticksToFillViews() {
        return engine.catalog().schema().tickRateHz() * RAMP.toSeconds() + TICKS_AFTER_RAMP;
    }

    /** Whether {@link AckOnlyClient}s will do. Bots, faults and impaired links need real clients on a simulated network. */
    public static boolean usesAckOnlyClients(Scenario scenario) {
        return scenario.transport().isReliable()
                && scenario.workload().link().equals(Impairment.NONE)
                && scenario.workload().cohorts().stream()
                        .allMatch(cohort -> cohort.bot() == null
                                && cohort.faults().isEmpty()
                                && cohort.link().equals(Impairment.NONE));
    }

    /** For the caller to enter around each tick. */
    Watchdog watchdog() {
        return watchdog;
    }

    public Engine engine() {
        return engine;
    }

    /** Of every frame that ack-only clients have received. */
    long checksum() {
        return checksum.getValue();
    }

    /** Has the clients do all that comes before the next tick, and gives that tick's time. */
    public long prepareTick() {
        long dueNanos = engine.nextTickNanos();
        runClientsUntil(dueNanos);
        return dueNanos;
    }

    /** For a caller that runs the stages of a tick itself, and so keeps the time too. */
    public void runClientsUntil(long dueNanos) {
        if (simulator != null) {
            simulator.advanceTo(Math.max(simulator.nowNanos(), dueNanos - 1));
            simulator.botMonitor().requireNoFault();
        } else {
            admit(dueNanos);
            ackOnlyClients.forEach(client -> client.respond(dueNanos, checksum));
        }
    }

    private void admit(long nowNanos) {
        for (int id = ackOnlyClients.size();
                id < cohortOf.length && workload.stages().presenceNanos(id)[0] <= nowNanos;
                id++) {
            Cohort cohort = workload.cohorts().get(cohortOf[id]);
            String login = workload.logins().isEmpty() ? "" : workload.logins().get(id);
            // Named as a real client is, since a world may place a session by its name.
            Hello hello = new Hello(
                    0,
                    Integer.toString(id),
                    "",
                    login,
                    "",
                    Features.offeredFor(workload.protocol().wire()));
            List<CommandPlan.Bound> plans =
                    workload.commandsOf(cohort, engine.catalog().schema());
            ackOnlyClients.add(new AckOnlyClient(engine, plans, hello, random.split(), nowNanos));
        }
    }

    @Override
    public void close() {
        watchdog.close();
        if (simulator == null) {
            engine.close();
        } else {
            simulator.close();
        }
    }
}
