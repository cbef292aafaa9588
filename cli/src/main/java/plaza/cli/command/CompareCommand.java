package plaza.cli.command;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import plaza.cli.flags.OutputFlags;
import plaza.cli.process.Exit;
import plaza.loadgen.report.compare.Comparison;
import plaza.loadgen.report.compare.ComparisonResult;
import plaza.loadgen.report.compare.Tolerance;
import plaza.loadgen.report.json.ReportReader;
import plaza.loadgen.report.model.MetricSet;
import plaza.loadgen.report.model.Report;

@Command(
        name = "compare",
        description = "Set two reports side by side, and exit with 99 on a regression.",
        footer = {
            "  plaza compare main.json branch.json",
            "  plaza compare main.json branch.json --tolerance frame_latency.p99=10%%",
            "  plaza compare main.json branch.json --out compare.html"
        })
final class CompareCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "BASE", description = "The JSON report to compare against.")
    Path baseFile;

    @Parameters(
            index = "1",
            paramLabel = "CANDIDATE",
            description = "The JSON report to judge, also by any --threshold.")
    Path candidateFile;

    @Option(
            names = "--tolerance",
            paramLabel = "METRIC=10%",
            description = "How much worse a figure may get, as a share or as an amount such as 5ms. Repeatable;"
                    + " it replaces that figure's default, or adds the figure.")
    List<String> tolerances = new ArrayList<>();

    @Mixin
    OutputFlags output;

    @Override
    public Integer call() {
        output.outputs().checkKeeps(baseFile);
        output.outputs().checkKeeps(candidateFile);
        Report base = ReportReader.read(baseFile);
        Report candidate = ReportReader.read(candidateFile).withThresholds(List.of());
        MetricSet metrics = base.knownMetrics().plus(candidate.knownMetrics());
        List<Tolerance> asked =
                tolerances.stream().map(text -> Tolerance.parse(text, metrics)).toList();
        output.check(metrics, candidate.cohorts().keySet());
        Comparison comparison = Comparison.of(base, output.judge(candidate), asked);
        output.write(new ComparisonResult(comparison));
        return Exit.of(comparison.outcome());
    }
}
