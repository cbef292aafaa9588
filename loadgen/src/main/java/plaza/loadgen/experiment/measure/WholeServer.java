package plaza.loadgen.experiment.measure;

import java.time.Duration;
import java.util.Arrays;
import java.util.function.Consumer;
import plaza.engine.internal.support.text.Units;
import plaza.engine.text.InputException;
import plaza.loadgen.experiment.ExperimentReport;
import plaza.loadgen.experiment.measure.timing.TimeBudget;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Unit;

/**
 * What a change in the tick's CPU is worth to a whole server, which also has its sockets to serve.
 *
 * @param tickCpu of the tick alone
 * @param arm the one to compare with the first
 */
record WholeServer(Experiment experiment, MetricSamples tickCpu, int arm) {
    /** To start a server, warm it up, load it and stop it. */
    private static final Duration TIME_NEEDED = Duration.ofSeconds(20);

    /** Loads a real server that has the first value, if there is time. Trouble with that leaves the verdict as it is. */
    void write(ExperimentReport report, TimeBudget budget, Consumer<String> progress) {
        String unmeasured = "What this is worth to a whole server was not measured";
        if (budget.isSpent() || budget.leftNanos() < TIME_NEEDED.toNanos()) {
            report.note(unmeasured + ": that takes " + Units.formatDuration(TIME_NEEDED)
                    + " of the --budget after the verdict.");
            return;
        }
        progress.accept("loading a whole server, to see what that is worth with sockets");
        try {
            experiment
                    .timer()
                    .serverCpuMillisPerTick(experiment.option().arm(0, experiment.scenario()), budget)
                    .ifPresentOrElse(
                            millis -> write(millis, report),
                            () -> report.note(
                                    unmeasured
                                            + ": a server did not carry this load in the time that was left. Give fewer --clients."));
        } catch (InputException trouble) {
            report.note(unmeasured + ". " + trouble.getMessage());
        }
    }

    private void write(double serverMillis, ExperimentReport report) {
        double tickShare = Math.min(1, tickCpu.mean(0) / serverMillis);
        double[] ratio = Arrays.stream(tickCpu.against(arm, experiment.margin()).figures())
                .map(ofTick -> 1 + tickShare * (ofTick - 1))
                .toArray();
        String value = experiment.option().values().get(arm);
        report.json()
                .putObject("whole_server")
                .put("value", value)
                .put("cpu_ms_per_tick", Amounts.rounded(serverMillis))
                .put("tick_share", Amounts.rounded(tickShare))
                .put("cpu_ratio", ratio[0])
                .put("cpu_ratio_low", ratio[1])
                .put("cpu_ratio_high", ratio[2]);
        report.note(
                "A whole server, sockets included, used %s of CPU for each tick here, and the tick that was timed is %s%% of that. So with %s, a server's CPU is about x%s (%s to %s)."
                        .formatted(
                                Amounts.format(serverMillis, Unit.MILLISECONDS),
                                Math.round(100 * tickShare),
                                value,
                                Amounts.format(ratio[0], Unit.NUMBER),
                                Amounts.format(ratio[1], Unit.NUMBER),
                                Amounts.format(ratio[2], Unit.NUMBER)));
    }
}
