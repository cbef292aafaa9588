package plaza.cli.command;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import plaza.cli.flags.CommandPart;
import plaza.cli.flags.Converters;
import plaza.cli.flags.LoadFlags;
import plaza.cli.flags.OptionCandidates;
import plaza.cli.flags.OutputFlags;
import plaza.cli.flags.RereadInputs;
import plaza.cli.flags.ServerFlags;
import plaza.cli.process.EntryPoint;
import plaza.cli.process.Exit;
import plaza.engine.internal.support.text.Units;
import plaza.engine.options.Setting;
import plaza.engine.text.InputException;
import plaza.loadgen.experiment.ExperimentReport;
import plaza.loadgen.experiment.measure.Experiment;
import plaza.loadgen.experiment.measure.OptionValues;
import plaza.loadgen.experiment.measure.OptionWorkload;
import plaza.loadgen.experiment.measure.timing.ChildJvmTimer;
import plaza.loadgen.experiment.measure.timing.RoundProcess;
import plaza.loadgen.experiment.measure.timing.TimeBudget;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.ScenarioCheck;

@Command(
        name = "measure",
        description = "Compare an option's values, and recommend one.",
        footer = {
            "  plaza measure SharedClusterBlocks --world crowd --budget 1m",
            "  plaza measure CollapseBelowWorkUnits",
            "  plaza measure EnterBudgetPerFrame=500,100 --metric join_time.p99"
        })
final class MeasureCommand extends CommandPart implements Callable<Integer> {
    private static final String ROUND_FLAG = "--time-round";
    private static final Duration USUAL_BUDGET = Duration.ofMinutes(2);
    private static final Duration SHORTEST_BUDGET = Duration.ofSeconds(2);
    private static final Duration LONGEST_BUDGET = Duration.ofDays(7);
    /** Of the budget, for starting this JVM and for writing the result. */
    private static final Duration OVERHEAD = Duration.ofMillis(1200);

    @Parameters(
            paramLabel = "OPTION[=V1,V2,...]",
            completionCandidates = OptionCandidates.Measured.class,
            description =
                    "The option, and the values to compare with the first. Default: the value in force, and some sensible others.")
    String subject = "";

    @Option(
            names = "--metric",
            paramLabel = "M",
            description =
                    "What to rank the values by: any figure that a threshold can name, or for a shape of the tick, tick_time (the default) or cpu.")
    @Nullable
    String metric;

    @Option(
            names = "--budget",
            paramLabel = "D",
            description = "The most time to take. It stops sooner once it has an answer. Default: 2m.")
    Duration budget = USUAL_BUDGET;

    @Option(
            names = "--margin",
            paramLabel = "PERCENT",
            converter = Converters.Percent.class,
            description = "The change that counts as no difference. Default: 3%%.")
    double margin = 0.03;

    /** A child gets its parent's command line and this, so that both read the same workload in the same way. */
    @Option(names = ROUND_FLAG, hidden = true)
    boolean timesOneRound;

    @Mixin
    LoadFlags load;

    @Mixin
    ServerFlags serverFlags;

    @Mixin
    OutputFlags output = new OutputFlags(ExperimentReport.FORMATS);

    @Override
    public Integer call() {
        Setting<?> setting = OptionValues.settingOf(subject);
        boolean isTimed = OptionValues.isTimed(setting, metric);
        if (isTimed) {
            RereadInputs.refuse(
                    "Each JVM that times a shape reads the inputs again",
                    load.scenarioFile,
                    load.logins.file,
                    load.bots.bot,
                    load.bots.data,
                    serverFlags.config,
                    serverFlags.world);
        }
        OptionWorkload usual = OptionWorkload.of(setting);
        Scenario scenario =
                output.check(load.resolve(serverFlags, isTimed ? usual.scenario() : usual.scenarioToSimulate()));
        ScenarioCheck.forSimulation(scenario, "measure");
        OptionValues option = OptionValues.parse(subject, scenario.server().options(), metric);
        if (option.isTimed() && scenario.workload().stages().arrivals() != null) {
            throw new InputException(
                    "A shape of the tick is timed with a steady count of clients. Give --clients in place of an arrival rate.");
        }
        if (timesOneRound) {
            RoundProcess.answer(option.roundPlan(scenario), out());
            return Exit.OK;
        }
        if (option.isTimed() && scenario.thresholds().isEmpty() && (load.duration != null || load.ramp != null)) {
            warn("--budget sets how long a shape is timed. --duration and --ramp apply only with --threshold.");
        }
        Duration time = checkedBudget().minus(OVERHEAD);

        Experiment experiment = new Experiment(
                option, scenario, metric, margin, new ChildJvmTimer(EntryPoint.CLASS_NAME, roundArguments()));
        return output.finishExperiment(
                interruption -> experiment.run(TimeBudget.of(time, interruption::isRequested), output::progress));
    }

    private Duration checkedBudget() {
        if (budget.compareTo(SHORTEST_BUDGET) < 0 || budget.compareTo(LONGEST_BUDGET) > 0) {
            throw new InputException("--budget cannot be " + Units.formatDuration(budget) + ". Give 2s to 7 days.");
        }
        return budget;
    }

    private List<String> roundArguments() {
        List<String> arguments =
                new ArrayList<>(command().root().commandLine().getParseResult().originalArgs());
        arguments.add(arguments.indexOf(command().name()) + 1, ROUND_FLAG);
        return arguments;
    }
}
