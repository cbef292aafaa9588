package plaza.cli.flags;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import plaza.cli.terminal.Styles;
import plaza.loadgen.report.model.Outcome;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.render.Verdict;
import plaza.loadgen.report.render.file.Format;
import plaza.loadgen.report.render.file.Outputs;
import plaza.loadgen.report.render.file.Result;
import plaza.loadgen.report.render.file.RunResult;
import plaza.loadgen.report.render.terminal.Style;
import plaza.loadgen.report.render.terminal.TextPage;
import plaza.loadgen.report.threshold.Threshold;

/** The flags of every command that ends in a report. A command calls {@link #check} before its run and {@link #finish} after. */
public final class OutputFlags {
    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    @Option(names = "--json", description = "Print one JSON document in place of the summary.")
    boolean json;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Also write the result as .json, .html, .hlog, .csv or .xml (JUnit). Repeatable."
                    + " - is JSON on standard output, and -.csv is CSV.")
    List<Path> files = new ArrayList<>();

    @Option(
            names = "--threshold",
            paramLabel = "EXPR",
            description =
                    "Exit with 99 unless this holds, such as 'frame_latency.p99<50ms' or 'hidden:rebuilds<=10'. Repeatable.")
    List<String> expressions = new ArrayList<>();

    private List<Threshold> thresholds = List.of();
    private @Nullable Outputs outputs;

    /** Finds every mistake in these flags, given the names of the run's cohorts. */
    public void check(Collection<String> cohorts) {
        check(cohorts, List.of());
    }

    /** The same, for a run with thresholds of its own, such as a scenario's. The flags add to them. */
    public void check(Collection<String> cohorts, List<Threshold> own) {
        thresholds = Stream.concat(own.stream(), expressions.stream().map(Threshold::parse))
                .toList();
        thresholds.forEach(threshold -> threshold.checkCohort(cohorts));
        outputs();
    }

    /** Every threshold, once {@link #check} has run. */
    public List<Threshold> thresholds() {
        return thresholds;
    }

    /** Where the result goes; the paths are checked at the first call. */
    public Outputs outputs() {
        if (outputs == null) {
            outputs = Outputs.check(json, files, EnumSet.allOf(Format.class));
        }
        return outputs;
    }

    /** The report with the thresholds judged. If there are none, it keeps those that it has. */
    public Report judge(Report report) {
        return thresholds.isEmpty() ? report : Threshold.judgeAll(thresholds, report);
    }

    /** Judges the report, writes and prints it, and returns 3, 99 or 0. The exit of an interrupted run is the caller's. */
    public int finish(Report report) {
        Report judged = judge(report);
        write(new RunResult(judged));
        if (outputs().claimsStdout() && judged.outcome() != Outcome.PASSED) {
            // Whoever reads the log of a script still learns why it failed.
            command.commandLine().getErr().print(new TextPage(Style.PLAIN).verdict(Verdict.of(judged)));
            command.commandLine().getErr().flush();
        }
        return judged.outcome().exitCode();
    }

    /** Writes and prints a result of any kind. */
    public void write(Result result) {
        outputs().write(result, command.commandLine().getOut(), Styles.ofOutput(command.commandLine()));
    }
}
