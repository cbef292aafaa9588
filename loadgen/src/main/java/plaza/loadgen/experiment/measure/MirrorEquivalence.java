package plaza.loadgen.experiment.measure;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import plaza.engine.client.Client;
import plaza.engine.client.ClientListener;
import plaza.engine.client.Frame;
import plaza.engine.client.Mirror;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.options.Sameness;
import plaza.loadgen.experiment.measure.timing.TimeBudget;
import plaza.loadgen.run.simulated.Simulator;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.server.Worlds;
import plaza.loadgen.spec.workload.Cohort;
import plaza.loadgen.spec.workload.CommandPlan;
import plaza.loadgen.spec.workload.Impairment;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

/**
 * Whether the arms of a shape gave verifying clients the same mirrors. The clients are few and on a clear
 * link, because arms whose frames differ in size would not lose the same ones. They have no bots, which would
 * answer any difference in when a frame comes with other commands.
 *
 * @param compared pairs of mirrors
 * @param differing those of them that were not the same, and mirrors that failed their own digests
 */
record MirrorEquivalence(long compared, long differing) {
    private static final int MAX_CLIENTS = 16;
    private static final Duration LENGTH = Duration.ofSeconds(2);

    private record ClientTick(int client, long tick) {}

    private record Digests(long keys, long values, boolean isSettled) {}

    /** Stops early, having compared less, if the time runs out. */
    static MirrorEquivalence check(OptionValues option, Scenario base, TimeBudget budget) {
        int arms = option.values().size();
        List<ArmMirrors> traces = IntStream.range(0, arms)
                .mapToObj(arm -> new ArmMirrors(option.arm(arm, base), budget.share(1.0 / (arms - arm))))
                .toList();
        Sameness promise = option.setting().sameness().orElse(Sameness.CONVERGE);
        boolean atEveryFrame = promise == Sameness.BYTE
                || (promise == Sameness.STATE && traces.stream().noneMatch(trace -> trace.hadFullFrame));
        long compared = 0;
        long differing = traces.stream().mapToLong(trace -> trace.divergences).sum();
        for (ArmMirrors other : traces.subList(1, arms)) {
            for (Map.Entry<ClientTick, Digests> first : traces.get(0).mirrors.entrySet()) {
                Digests counterpart = other.mirrors.get(first.getKey());
                if (counterpart != null
                        && (atEveryFrame
                                || (counterpart.isSettled() && first.getValue().isSettled()))) {
                    compared++;
                    differing += counterpart.equals(first.getValue()) ? 0 : 1;
                }
            }
        }
        return new MirrorEquivalence(compared, differing);
    }

    /** Every client's mirror after every frame of one arm. */
    private static final class ArmMirrors {
        final Map<ClientTick, Digests> mirrors = new HashMap<>();
        long divergences;
        boolean hadFullFrame;

        ArmMirrors(Scenario scenario, TimeBudget budget) {
            Workload given = scenario.workload();
            Workload workload = given.withLink(Impairment.NONE)
                    .withStages(
                            Stages.of(Math.min(MAX_CLIENTS, given.stages().clients()), Duration.ofMillis(200), LENGTH))
                    .withCohorts(given.cohorts().stream()
                            .map(cohort -> new Cohort(
                                    cohort.name(),
                                    cohort.weight(),
                                    List.of(),
                                    Impairment.NONE,
                                    cohort.bot() == null ? cohort.commands() : List.of(CommandPlan.DEFAULT)))
                            .toList());
            ServerSpec server = scenario.server();
            try (Simulator simulator = new Simulator(
                    Worlds.create(server),
                    server,
                    workload,
                    Transport.TCP,
                    (id, client, meter) -> follow(id, client))) {
                while (simulator.nowNanos() < LENGTH.toNanos() && !budget.isSpent()) {
                    simulator.advanceTo(simulator.engine().nextTickNanos());
                }
            }
        }

        /** Nothing reads the meter here, so it is told nothing. */
        private ClientListener follow(int id, Supplier<Client> client) {
            return new ClientListener() {
                @Override
                public void onFrameApplied(Frame frame, long atNanos) {
                    Mirror mirror = client.get().mirror();
                    boolean isSettled = frame.entersOwed() == 0 && !frame.owesRecords() && !frame.defersFarUpdates();
                    mirrors.put(
                            new ClientTick(id, frame.tick()),
                            new Digests(mirror.keyDigest(), mirror.valueDigest(), isSettled));
                    hadFullFrame |= frame.owesRecords();
                }

                @Override
                public void onDivergence(Frame frame) {
                    divergences++;
                }
            };
        }
    }
}
