package plaza.loadgen.report.merge;

import java.time.Instant;
import plaza.engine.text.InputException;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.report.model.Shard;

/**
 * A shard's report, and what messages call it.
 *
 * @param source such as the name of its file or of its worker
 */
public record ShardReport(String source, Report report) {
    Run run() {
        return report.run();
    }

    Shard shard() {
        Shard shard = run().shard();
        if (shard == null) {
            throw new InputException(source
                    + (report.shards().isEmpty()
                            ? " is the report of a whole run, and only the shards of one run (--shard I/N) can be merged."
                                    + " To set two runs side by side, use plaza compare."
                            : " is already merged. Give the shards' own reports."));
        }
        return shard;
    }

    Instant beganAt() {
        return run().startedAt().plus(shard().late());
    }

    Instant endedAt() {
        return beganAt().plus(run().schedule().elapsed());
    }
}
