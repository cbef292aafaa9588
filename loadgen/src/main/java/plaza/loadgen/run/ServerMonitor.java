package plaza.loadgen.run;

import java.util.List;
import java.util.OptionalDouble;
import plaza.engine.internal.stats.SessionNote;

/** Follows one server by its statistics. */
public interface ServerMonitor extends RunMonitor {
    /** What the server has noted of its sessions since the last call. */
    List<SessionNote> takeNotes();

    /** Empty if it gives no statistics. */
    OptionalDouble tickRateHz();

    /** What it tells of the whole run. Call it once the clients have left. */
    ServerAccount account();
}
