package plaza.loadgen.oracle;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import plaza.engine.api.World;
import plaza.engine.options.EngineOptions;
import plaza.engine.options.Setting;
import plaza.engine.rules.SetDigest;
import plaza.loadgen.plan.Cohort;
import plaza.loadgen.plan.CommandPlan;
import plaza.loadgen.plan.Habit;
import plaza.loadgen.plan.Impairment;
import plaza.loadgen.plan.Stages;
import plaza.loadgen.plan.Transport;
import plaza.loadgen.plan.Workload;
import plaza.loadgen.report.Report;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.server.ServerSpec;
import plaza.loadgen.sim.Simulation;
import plaza.loadgen.swarm.Witness;

/** One run that follows wholly from a seed: a random world, options, transport, cohorts and faults. */
record Trial(long seed, EngineOptions options, Workload workload, Transport transport) {
    /** The world stirs for this many ticks of 50 ms, and clients then have the rest of the run to catch up. */
    static final int ACTIVE_TICKS = 240;

    private static final Duration LENGTH = Duration.ofSeconds(16);

    static Trial of(long seed) {
        SplittableRandom random = new SplittableRandom(SetDigest.mix(seed));
        Transport transport = random.nextInt(3) == 0 ? Transport.WS : Transport.UDP;
        List<Cohort> cohorts = List.of(
                Cohort.builtIn("healthy", 1),
                new Cohort("lossy", 2, List.of(), link(random), List.of(CommandPlan.USUAL)),
                new Cohort(
                        "troubled",
                        3,
                        habits(random),
                        random.nextBoolean() ? link(random) : Impairment.NONE,
                        List.of(CommandPlan.USUAL)));
        Workload workload = Workload.defaults()
                .withSeed(seed)
                .withCohorts(cohorts)
                .withStages(Stages.of(6, Duration.ofSeconds(1), LENGTH));
        EngineOptions options = EngineOptions.defaults()
                .with("Workers", "1")
                .with("Recovery", pick(random, "proven", "proven", "ack"))
                .with("BaselineHistory", pick(random, "1", "24", "100"))
                .with("EnterBudgetPerFrame", pick(random, "7", "40", "500"))
                .with("FrameBytes", pick(random, "1KiB", "3000", "256KiB"))
                .with("CloseStalledAfter", pick(random, "1ms", "1s", "3s"))
                .with("OnStall", pick(random, "park", "park", "close"))
                .with("IdleBlockTicks", pick(random, "0", "3", "50"))
                .with("ObserversPerSession", pick(random, "1", "4"))
                .with("PingHz", pick(random, "1", "4", "4"));
        return new Trial(seed, options, workload, transport);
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

    World world() {
        return new RandomWorld(seed, ACTIVE_TICKS);
    }

    Report run(World world, Witness witness) {
        try {
            return Simulation.run(
                    world,
                    ServerSpec.defaults().withSeed(seed).withOptions(options),
                    workload,
                    transport,
                    witness,
                    Supervisor.NONE);
        } catch (AssertionError | RuntimeException failure) {
            throw new AssertionError(this + ": " + failure, failure);
        }
    }

    @Override
    public String toString() {
        return "Seed " + seed + " (repeat it with -Dplaza.seed=" + seed + ") on " + transport + " with "
                + options.assignments();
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

    /** Each comes once, while the world still stirs. */
    private static List<Habit> habits(SplittableRandom random) {
        List<Habit> habits = new ArrayList<>();
        for (Habit.Trouble trouble :
                List.of(Habit.Trouble.PAUSE, Habit.Trouble.SLOW, Habit.Trouble.CHURN, Habit.Trouble.DRIFT)) {
            if (random.nextBoolean()) {
                habits.add(new Habit(
                        trouble,
                        Duration.ofMillis(random.nextInt(6000)),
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
