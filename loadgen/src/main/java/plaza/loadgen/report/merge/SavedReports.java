package plaza.loadgen.report.merge;

import java.nio.file.Path;
import java.util.List;
import plaza.loadgen.report.json.ReportReader;
import plaza.loadgen.report.model.Judgement;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.threshold.Threshold;
import plaza.loadgen.spec.document.TextFiles;

/** Reads the reports that a command line names. */
public final class SavedReports {
    private SavedReports() {}

    /**
     * The one run that the files hold: a whole run's report as it is, or shards merged, even one alone. It carries the
     * thresholds that were saved, each judged once on the whole.
     */
    public static Report readRun(List<Path> files) {
        List<ShardReport> parts = files.stream()
                .map(file -> new ShardReport(TextFiles.nameOf(file), ReportReader.read(file)))
                .toList();
        Report first = parts.get(0).report();
        if (parts.size() == 1 && first.run().shard() == null) {
            return first;
        }
        List<Threshold> saved = parts.stream()
                .flatMap(part -> part.report().thresholds().stream())
                .map(Judgement::expression)
                .distinct()
                .map(Threshold::parse)
                .toList();
        return Threshold.judgeAll(saved, ShardMerge.merge(parts));
    }
}
