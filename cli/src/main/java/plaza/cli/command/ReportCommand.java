package plaza.cli.command;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import plaza.cli.flags.OutputFlags;
import plaza.loadgen.report.merge.SavedReports;
import plaza.loadgen.report.model.Report;

@Command(
        name = "report",
        description = "Show, convert or judge a saved report, or merge a run's shards.",
        footer = {
            "  plaza report run.json",
            "  plaza report run.json --out run.html --out run.csv",
            "  plaza report run.json --threshold 'steady:frame_latency.p99<50ms'",
            "  plaza report shard-*.json --out merged.json"
        })
final class ReportCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "REPORT",
            arity = "1..*",
            description = "A JSON report, or one for each shard of a run; - is standard input."
                    + " Its saved thresholds count unless --threshold gives others.")
    List<Path> reports = new ArrayList<>();

    @Mixin
    OutputFlags output;

    @Override
    public Integer call() {
        reports.forEach(output.outputs()::checkKeeps);
        Report report = SavedReports.readRun(reports);
        output.check(report.knownMetrics(), report.cohorts().keySet());
        return output.finish(report);
    }
}
