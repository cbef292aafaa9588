package plaza.cli.flags;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import plaza.cli.process.Interruption;
import plaza.cli.terminal.Styles;
import plaza.engine.internal.support.text.PlainText;
import plaza.loadgen.experiment.ExperimentReport;
import plaza.loadgen.report.render.file.Outputs;
import plaza.loadgen.report.threshold.Threshold;
import plaza.loadgen.spec.Scenario;

/** The flags of the commands that judge many runs, and end in a {@link ExperimentReport}. */
public final class ExperimentFlags {
    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    @Option(
            names = "--threshold",
            paramLabel = "EXPR",
            description = "What a run must meet, such as 'frame_latency.p99<50ms'. Repeatable.")
    List<String> expressions = new ArrayList<>();

    @Option(names = "--json", description = "Print one JSON document in place of the summary.")
    boolean json;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Also write the result as .json, .html or .csv. Repeatable.")
    List<Path> files = new ArrayList<>();

    /** The scenario with these thresholds added to its own. */
    public Scenario addThresholds(Scenario scenario) {
        List<Threshold> all = new ArrayList<>(scenario.thresholds());
        expressions.forEach(expression -> all.add(Threshold.parse(expression)));
        all.forEach(threshold -> threshold.checkCohort(scenario.workload().cohortNames()));
        return new Scenario(scenario.server(), scenario.workload(), scenario.transport(), all);
    }

    /** Checks the paths, does the work while holding off an interruption, writes the report and gives the exit code. */
    public int produce(Function<Interruption, ExperimentReport> work) {
        Outputs outputs = Outputs.check(json, files, ExperimentReport.FORMATS);
        try (Interruption interruption = new Interruption()) {
            ExperimentReport report = work.apply(interruption);
            outputs.write(report, command.commandLine().getOut(), Styles.ofOutput(command.commandLine()));
            return report.outcome().exitCode();
        }
    }

    public void progress(String line) {
        command.commandLine().getErr().println(PlainText.of(line));
        command.commandLine().getErr().flush();
    }
}
