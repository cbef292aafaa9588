package plaza.loadgen.run;

import java.util.List;
import plaza.loadgen.report.threshold.EarlyFailure;

/** Whoever started a run. It hears how the run goes, and can cut it short. The run calls it on its own thread. */
public interface Supervisor {
    Supervisor NONE = new Supervisor() {};

    default void onProgress(Progress progress) {}

    /** What is being done before the clock starts. */
    default void onStatus(String status) {}

    /** Something that the user should know now, and not only from the report. */
    default void onWarning(String warning) {}

    /** Asked several times a second. A run that is stopped gives a partial report. */
    default boolean wantsStop() {
        return false;
    }

    /** The failures at which the run is to end, as soon as one is certain. */
    default List<EarlyFailure> abortsOn() {
        return List.of();
    }
}
