package plaza.loadgen.experiment.measure.timing;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import plaza.engine.internal.endpoint.Trust;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.run.live.LiveLauncher;
import plaza.loadgen.run.live.LivePlan;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

/**
 * Times each round, and each server, in a JVM of its own.
 *
 * @param mainClass the class that runs plaza's commands
 * @param roundArguments those that make it call {@link RoundProcess#answer}
 */
public record ChildJvmTimer(String mainClass, List<String> roundArguments) implements ShapeTimer {
    private static final Duration STEADY_LOAD = Duration.ofSeconds(4);

    /** A server that has missed more of its ticks, or lost more of its clients, has done other work than was timed. */
    private static final double MOST_MISSED_SHARE = 0.05;

    @Override
    public Optional<Round> timeRound(TimeBudget budget) {
        return RoundProcess.run(
                Stream.concat(Stream.of(mainClass), roundArguments.stream()).toList(), budget);
    }

    @Override
    public OptionalDouble serverCpuMillisPerTick(Scenario scenario, TimeBudget budget) {
        int clients = scenario.workload().stages().clients();
        Workload workload = scenario.workload().withStages(Stages.of(clients, null, STEADY_LOAD));
        Report report = new LiveLauncher(mainClass, scenario, /* warmsUp= */ true)
                .run(
                        new LivePlan(workload, List.of(), "", Trust.usual(), null),
                        ClientHooks.NONE,
                        budget.asSupervisor());
        if (report.partial() || report.servers().isEmpty()) {
            return OptionalDouble.empty();
        }
        ServerStats server = report.servers().get(0);
        double millis = 1000 * server.cpuCores().orElse(0) / server.tickRateHz().orElse(Double.NaN);
        boolean hasCarriedLoad = report.total().count(Clients.JOINED) >= (1 - MOST_MISSED_SHARE) * clients
                && server.ticksMissed().orElse(0)
                        <= MOST_MISSED_SHARE * server.ticks().orElse(0);
        return hasCarriedLoad && millis > 0 ? OptionalDouble.of(millis) : OptionalDouble.empty();
    }
}
