package plaza.loadgen.run;

import java.util.List;
import plaza.engine.internal.stats.SessionNote;
import plaza.loadgen.report.model.ServerStats;

/** Follows one server by its statistics. */
public interface ServerMonitor extends RunMonitor {
    /** What the server has noted of its sessions since the last call. */
    List<SessionNote> takeNotes();

    /** Its figures over the run, which are empty if it gave none. They are complete once the clients have left. */
    ServerStats totals();
}
