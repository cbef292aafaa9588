package plaza.engine.internal.stats;

import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;

/**
 * The engine's figures between two ticks. Times in the histograms are microseconds.
 *
 * @param overruns ticks that ended after the next was due
 * @param ticksMissed ticks that were never run, because the engine was too far behind
 * @param rooms those besides the main one
 * @param workUnits sessions times watched blocks, which {@code CollapseBelowWorkUnits} is compared with
 * @param closedCount how many notes of closed sessions there have ever been; {@code closed} ends with the newest
 */
public record Snapshot(
        long ticks,
        long overruns,
        long ticksMissed,
        Histogram tickTime,
        Histogram tickLateness,
        int entities,
        int rooms,
        long workUnits,
        Sessions sessions,
        Map<Stat, Long> counters,
        Map<String, Long> worldCounters,
        Map<Integer, Long> closesByCode,
        Map<String, Budget.Usage> pools,
        List<SessionNote> stalled,
        List<SessionNote> closed,
        long closedCount) {

    /** How many sessions there are, and how many of them are in each kind of trouble. */
    public record Sessions(int open, int parked, int slowed, int degraded, int resumable, int deferred) {
        /** Whether nobody is connected, or could be without saying HELLO as a new client. */
        public boolean isEmpty() {
            return open + resumable + deferred == 0;
        }
    }

    public long count(Stat stat) {
        return counters.getOrDefault(stat, 0L);
    }
}
