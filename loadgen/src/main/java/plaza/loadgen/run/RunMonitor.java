package plaza.loadgen.run;

import java.util.List;
import plaza.loadgen.client.GroupReading;
import plaza.loadgen.report.model.Report;

/** Follows a run on the conductor's thread. It can end the run early, and adds what it found to the report. */
public interface RunMonitor {
    /** The warm-up is over. Not called in a run that has none, or ends during it. */
    default void onWarm() {}

    /** Called every second, with the readings in the order of {@link Testbed#ask}. */
    default void onProgress(Progress progress, List<GroupReading> readings) {}

    /** Whether there is no point in going on. Unlike a stop by the supervisor, that does not make the report partial. */
    default boolean endsRun() {
        return false;
    }

    /** The load is over, and the clients are still connected. */
    default void onLoadEnd() {}

    default void onClientsLeft() {}

    default void addTo(Report.Builder report) {}
}
