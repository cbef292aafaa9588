package plaza.engine.internal.stats;

import java.util.function.Consumer;
import plaza.engine.internal.support.text.Units;

/** A pool's ceiling and its use of it. The pool that owns it does any locking. */
public final class Budget {
    /** A budget's state at one moment. */
    public record Usage(long budgetBytes, long usedBytes, long peakBytes, long refusals) {}

    private static final double WARNING_SHARE = 0.8;

    private final String option;
    private final long limitBytes;
    private final Consumer<String> warnings;
    private long usedBytes;
    private long peakBytes;
    private long refusals;
    private boolean hasWarned;

    public Budget(String option, long limitBytes, Consumer<String> warnings) {
        this.option = option;
        this.limitBytes = limitBytes;
        this.warnings = warnings;
    }

    public long limitBytes() {
        return limitBytes;
    }

    public long freeBytes() {
        return limitBytes - usedBytes;
    }

    /** Takes bytes that the caller has seen are free. */
    public void take(long bytes) {
        usedBytes += bytes;
        if (usedBytes > peakBytes) {
            peakBytes = usedBytes;
            if (usedBytes > limitBytes * WARNING_SHARE) {
                warn("is over 80% used");
            }
        }
    }

    public void give(long bytes) {
        usedBytes -= bytes;
    }

    /** Counts something that was shed for want of room. */
    public void refuse() {
        refusals++;
        warn("is too small for this load");
    }

    public Usage usage() {
        return new Usage(limitBytes, usedBytes, peakBytes, refusals);
    }

    private void warn(String state) {
        if (!hasWarned) {
            hasWarned = true;
            warnings.accept("%s (%s) %s. Raise it with -o %s=SIZE."
                    .formatted(option, Units.formatSize(limitBytes), state, option));
        }
    }
}
