package plaza.loadgen.oracle;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import plaza.engine.api.World;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.options.EngineOptions;
import plaza.engine.options.Setting;
import plaza.engine.rules.SetDigest;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.run.simulated.Simulation;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.Cohort;
import plaza.loadgen.spec.workload.CommandPlan;
import plaza.loadgen.spec.workload.FaultSchedule;
import plaza.loadgen.spec.workload.Impairment;
import plaza.loadgen.spec.workload.ProtocolSpec;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

/** One run that follows wholly from a seed: a random world, options, wire, transport, cohorts and faults. */
record Trial(long seed, EngineOptions options, Workload workload, Transport transport) {
    static final long TICK_NANOS = 50_000_000;
    /** The names of the cohorts that meet mishaps start with this. */
    static final String TROUBLED = "troubled";

    /** The fewest entities in a world of each size. */
    static final int SMALL = 5;

    static final int MEDIUM = 60;
    static final int LARGE = 300;

    private static final int MOST_ENTITIES = 1200;

    static Trial of(long seed) {
        SplittableRandom random = new SplittableRandom(SetDigest.mix(seed));
        Transport transport = List.of(Transport.WS, Transport.TCP, Transport.UDP, Transport.UDP, Transport.UDP)
                .get(random.nextInt(5));
        int activeMillis = (int) (activeTicksOf(seed) * TICK_NANOS / 1_000_000);
        List<Cohort> cohorts = List.of(
                Cohort.builtIn("healthy", 2),
                new Cohort("lossy", 3, List.of(), link(random), List.of(CommandPlan.DEFAULT)),
                new Cohort(TROUBLED, 3, habits(random, activeMillis), Impairment.NONE, List.of(CommandPlan.DEFAULT)),
                new Cohort(TROUBLED + "-lossy", 2, habits(random, activeMillis), link(random), List.of()));
        int clients = populationOf(seed) < MEDIUM ? random.nextInt(10, 30) : 10;
        Workload workload =
                Workload.defaults().withSeed(seed).withCohorts(cohorts).withStages(stagesOf(clients));
        EngineOptions options = EngineOptions.defaults()
                .with("Workers", "1")
                .with("Recovery", pick(random, "proven", "proven", "proven", "proven", "ack", "ack", "naive"))
                .with("BaselineHistory", pick(random, "1", "24", "100"))
                .with("EnterBudgetPerFrame", pick(random, "7", "40", "500"))
                .with("FrameBytes", pick(random, "1KiB", "1KiB", "3000", "256KiB"))
                .with("CloseStalledAfter", pick(random, "1ms", "1s", "3s"))
                .with("OnStall", pick(random, "park", "park", "close"))
                .with("IdleBlockTicks", pick(random, "0", "3", "50"))
                .with("ObserversPerSession", pick(random, "1", "4"))
                .with("PingHz", pick(random, "1", "4", "4"))
                .with("LagSkipRttAllowanceMs", pick(random, "250", "250", "250", "4000"))
                .with("KnownEntitiesPerSession", random.nextInt(12) == 0 ? "8" : "65536");
        return new Trial(seed, options, workload, transport).onWire(seed % 4 == 0 ? 1 : 2);
    }

    Trial onWire(int wire) {
        return new Trial(seed, options, workload.withProtocol(ProtocolSpec.PLAZA.withWire(wire)), transport);
    }

    /** With every shape of the tick drawn at random too. */
    Trial withRandomShapes(Predicate<Setting<?>> which) {
        SplittableRandom random = new SplittableRandom(~seed);
        EngineOptions changed = options;
        for (Setting<?> setting : EngineOptions.all()) {
            if (setting.sameness().isPresent() && which.test(setting) && setting != EngineOptions.WORKERS) {
                changed = changed.with(
                        setting.name(), pick(random, setting.valuesToTry().toArray(String[]::new)));
            }
        }
        return new Trial(seed, changed, workload, transport);
    }

    Trial with(String... assignments) {
        EngineOptions changed = options;
        for (String assignment : assignments) {
            changed = changed.withAssignment(assignment);
        }
        return new Trial(seed, changed, workload, transport);
    }

    /** With its pools drawn too, of which each is too small in some runs. */
    Trial withRandomPools() {
        SplittableRandom random = new SplittableRandom(seed);
        Trial changed = with("IngressRingBytes=" + pick(random, "64", "4KiB"));
        if (random.nextInt(5) == 0) {
            changed = changed.with("FramePoolBudgetBytes=" + pick(random, "4KiB", "8KiB", "32KiB"));
        }
        if (seed % 5 == 1) {
            changed = changed.with("StatePoolBudgetBytes=" + pick(random, "64KiB", "256KiB"));
        }
        return changed;
    }

    /** With several workers in one run of three. A small world then has enough clients for each stage to be shared out. */
    Trial withRandomWorkers() {
        SplittableRandom random = new SplittableRandom(SetDigest.mix(seed) + 1);
        if (random.nextInt(3) > 0) {
            return this;
        }
        Workload more = population() < MEDIUM ? workload.withStages(stagesOf(random.nextInt(34, 48))) : workload;
        return new Trial(seed, options, more, transport).with("Workers=" + pick(random, "2", "3", "5"));
    }

    /** Of any five clients in a row, one is of release 1.0 and one asks for wire 1. The rest have the workload's wire. */
    Offer offerOf(int client) {
        return switch (Math.floorMod(seed + client, 5)) {
            case 0 -> Offer.NO_FEATURES;
            case 1 -> Offer.WIRE_1;
            default -> workload.protocol().wire() == 1 ? Offer.WIRE_1 : Offer.WIRE_2;
        };
    }

    static boolean isLowered(EngineOptions options, Setting<Long> budget) {
        return options.get(budget) < budget.defaultValue();
    }

    int population() {
        return populationOf(seed);
    }

    /** The world stirs for this long. */
    int activeTicks() {
        return activeTicksOf(seed);
    }

    World world() {
        return new RandomWorld(seed, population(), activeTicks());
    }

    World game() {
        return new RandomGame(seed, population(), activeTicks());
    }

    ServerSpec server() {
        return ServerSpec.defaults().withSeed(seed).withOptions(options);
    }

    Report run(World world, ClientHooks witness) {
        try {
            return Simulation.run(world, server(), workload, transport, witness, Supervisor.NONE);
        } catch (AssertionError | RuntimeException failure) {
            throw new AssertionError(this + ": " + failure, failure);
        }
    }

    @Override
    public String toString() {
        return "Seed " + seed + " (repeat it with -Dplaza.seed=" + seed + ") on " + transport + " with "
                + options.assignments();
    }

    private static Stages stagesOf(int clients) {
        return Stages.of(clients, Duration.ofSeconds(1), Duration.ofHours(1));
    }

    private static Impairment link(SplittableRandom random) {
        return new Impairment(
                random.nextDouble(0.3),
                Duration.ofMillis(random.nextInt(120)),
                Duration.ofMillis(random.nextInt(60)),
                random.nextDouble(0.1),
                random.nextDouble(0.1),
                random.nextInt(4) == 0 ? 30_000 : 0);
    }

    /** Of every ten seeds, one has a large world and two have a medium one. */
    private static int populationOf(long seed) {
        SplittableRandom random = new SplittableRandom(SetDigest.mix(~seed));
        return switch (Math.floorMod(seed, 10)) {
            case 5 -> random.nextInt(LARGE, MOST_ENTITIES);
            case 2, 8 -> random.nextInt(MEDIUM, LARGE);
            default -> random.nextInt(SMALL, MEDIUM);
        };
    }

    private static int activeTicksOf(long seed) {
        return populationOf(seed) < MEDIUM ? 1200 : populationOf(seed) < LARGE ? 600 : 240;
    }

    /** Each comes once, while the world still stirs. */
    private static List<FaultSchedule> habits(SplittableRandom random, int activeMillis) {
        List<FaultSchedule> habits = new ArrayList<>();
        for (FaultSchedule.Kind trouble :
                List.of(FaultSchedule.Kind.SLOW, FaultSchedule.Kind.CHURN, FaultSchedule.Kind.WEDGE)) {
            if (random.nextInt(trouble == FaultSchedule.Kind.WEDGE ? 12 : 2) == 0) {
                habits.add(new FaultSchedule(
                        trouble,
                        Duration.ofMillis(random.nextInt(activeMillis - 6000)),
                        null,
                        Duration.ofMillis(random.nextInt(100, 5500)),
                        0.3));
            }
        }
        return habits;
    }

    private static String pick(SplittableRandom random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
