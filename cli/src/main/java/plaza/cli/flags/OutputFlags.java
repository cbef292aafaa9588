package plaza.cli.flags;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import plaza.cli.process.Exit;
import plaza.cli.process.Interruption;
import plaza.cli.terminal.RunDisplay;
import plaza.cli.terminal.Styles;
import plaza.engine.internal.support.text.PlainText;
import plaza.loadgen.experiment.ExperimentReport;
import plaza.loadgen.report.model.MetricSet;
import plaza.loadgen.report.model.Outcome;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Shard;
import plaza.loadgen.report.render.Verdict;
import plaza.loadgen.report.render.file.Format;
import plaza.loadgen.report.render.file.Outputs;
import plaza.loadgen.report.render.file.Result;
import plaza.loadgen.report.render.file.RunResult;
import plaza.loadgen.report.render.terminal.Style;
import plaza.loadgen.report.render.terminal.TextPage;
import plaza.loadgen.report.threshold.Threshold;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.workload.Workload;

/** The flags of every command that ends in a report. A command calls {@link #check} before anything runs. */
public final class OutputFlags extends CommandPart {
    @Option(names = "--json", description = "Print one JSON document in place of the summary.")
    boolean json;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Also write the result as .json, .html or .csv, or that of one run as .hlog or .xml (JUnit)."
                    + " Repeatable. - is JSON on standard output, and -.csv is CSV.")
    List<Path> files = new ArrayList<>();

    @Option(
            names = "--threshold",
            paramLabel = "EXPR",
            description = "What a run must meet, such as 'frame_latency.p99<50ms' or 'hidden:rebuilds<=10'. Repeatable."
                    + " The exit code is 99 if no run meets them all.")
    List<String> expressions = new ArrayList<>();

    private final Set<Format> formats;
    private List<Threshold> thresholds = List.of();
    private @Nullable Outputs outputs;

    public OutputFlags() {
        this(EnumSet.allOf(Format.class));
    }

    public OutputFlags(Set<Format> formats) {
        this.formats = formats;
    }

    /** Finds every mistake in these flags, given the names of the run's cohorts. */
    public void check(Collection<String> cohorts) {
        check(MetricSet.BUILT_IN, cohorts);
    }

    /** The same for a saved report, which may have metrics that are not built in. */
    public void check(MetricSet metrics, Collection<String> cohorts) {
        check(threshold -> metrics, cohorts, List.of());
    }

    /** The same for a scenario, which is returned with these thresholds added to its own. */
    public Scenario check(Scenario scenario) {
        Workload workload = scenario.workload();
        check(
                threshold ->
                        threshold.expectedMetrics(MetricSet.of(workload.protocol()), workload, /* addsCode= */ false),
                workload.cohortNames(),
                scenario.thresholds());
        return scenario.withThresholds(thresholds);
    }

    private void check(Function<Threshold, MetricSet> metrics, Collection<String> cohorts, List<Threshold> own) {
        thresholds = Stream.concat(own.stream(), expressions.stream().map(Threshold::parse))
                .toList();
        thresholds.forEach(threshold -> threshold.check(metrics.apply(threshold), cohorts));
        outputs();
    }

    /** Where the result goes; the paths are checked at the first call. */
    public Outputs outputs() {
        if (outputs == null) {
            outputs = Outputs.check(json, files, formats);
        }
        return outputs;
    }

    /** The report with the thresholds judged. If there are none, it keeps those that it has. */
    public Report judge(Report report) {
        return thresholds.isEmpty() ? report : Threshold.judgeAll(thresholds, report);
    }

    /** Shows a run while it lasts and then calls {@link #finish}, holding off an interruption until that is done. */
    public int showAndFinish(Function<Supervisor, Report> run) {
        try (Interruption interruption = new Interruption()) {
            Report report;
            try (RunDisplay display = new RunDisplay(command(), interruption, thresholds)) {
                report = run.apply(display);
            }
            int exit = finish(report);
            if (exit == Exit.THRESHOLD_FAILED && isUndecidedShard(report)) {
                err().println(
                                "Thresholds are for the whole run, so this shard does not fail: 'plaza report' judges them on the merged shards.");
                return Exit.OK;
            }
            return exit;
        }
    }

    /** A shard's figures decide a threshold for the whole run only if it has aborted. */
    private static boolean isUndecidedShard(Report report) {
        Shard shard = report.run().shard();
        return shard != null && shard.id().count() > 1 && report.abortedBy().isEmpty();
    }

    /** Runs an experiment and writes its report, holding off an interruption until that is done. */
    public int finishExperiment(Function<Interruption, ExperimentReport> experiment) {
        try (Interruption interruption = new Interruption()) {
            ExperimentReport report = experiment.apply(interruption);
            write(report);
            return Exit.of(report.outcome());
        }
    }

    /** Tells how an experiment is going. */
    public void progress(String line) {
        err().println(PlainText.of(line));
    }

    /** Judges the report, writes and prints it, and returns 3, 99 or 0. The exit of an interrupted run is the caller's. */
    public int finish(Report report) {
        Report judged = judge(report);
        write(new RunResult(judged));
        if (outputs().claimsStdout() && judged.outcome() != Outcome.PASSED) {
            // Whoever reads the log of a script still learns why it failed.
            err().print(new TextPage(Style.PLAIN).verdict(Verdict.of(judged)));
            err().flush();
        }
        return Exit.of(judged.outcome());
    }

    /** Writes and prints a result of any kind. */
    public void write(Result result) {
        outputs().write(result, out(), Styles.ofOutput(commandLine()));
    }
}
