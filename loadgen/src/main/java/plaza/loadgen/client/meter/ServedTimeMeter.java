package plaza.loadgen.client.meter;

import plaza.engine.internal.wire.Close;
import plaza.loadgen.report.model.ClientTime;
import plaza.loadgen.spec.workload.Impairment;

/** Divides one client's time into what was served, what was not, and what its cohort gave up on purpose. */
public final class ServedTimeMeter {
    /** What a client without a fresh world was waiting for. */
    public enum Wait {
        /** Its first frame, which came. The wait is in {@code join_time}. */
        JOIN(SLOW_SERVICE_NANOS),
        /** Its first frame, when its time was up. */
        UNFINISHED_JOIN(1_000_000_000),
        /** The very next frame, which came late. The wait is in {@code frame_latency}. */
        LATE_FRAME(SLOW_SERVICE_NANOS),
        /** Frames that were denied or lost, or a new connection. No latency shows the wait. */
        MISSING_FRAMES(0);

        private final long toleratedNanos;

        Wait(long toleratedNanos) {
            this.toleratedNanos = toleratedNanos;
        }
    }

    /** A wait that a latency shows is slow service, which thresholds judge, up to this long. Beyond that it is none. */
    private static final long SLOW_SERVICE_NANOS = 5_000_000_000L;

    /** Time to reconnect and rebuild a view on a clear link. */
    private static final long RECOVERY_NANOS = 3_000_000_000L;

    /** A shorter delay each way is well within the playout delay and the server's allowance for acks. */
    private static final long HARMLESS_DELAY_NANOS = 50_000_000;

    private static final long FIRST_FRAME_BYTES = 16 * 1024;
    private static final long LONG_AGO = Long.MIN_VALUE / 4;
    private static final long ONGOING = Long.MAX_VALUE / 4;

    private final CohortRecorder cohort;
    private final boolean canLinkHoldFramesBack;
    private final long recoveryNanos;

    private long joinNanos;
    private boolean hasDrawn;

    /** The client's latest planned fault. */
    private long faultStartNanos = LONG_AGO;

    private long faultEndNanos = LONG_AGO;
    private long pausedNanos = ONGOING;

    /** The time since joining that is not served, for whatever reason. */
    private long otherNanos;

    private long emptySinceNanos = ONGOING;
    private long emptyNanos;

    // What has happened since the last fresh frame.
    private long offlineSinceNanos = ONGOING;
    private long offlineNanos;
    private long heardNanos;
    private boolean wasSilent;
    private boolean wasCutOff;

    ServedTimeMeter(CohortRecorder cohort, Impairment link) {
        this.cohort = cohort;
        long delayNanos = link.latency().plus(link.jitter()).toNanos();
        canLinkHoldFramesBack = link.loss() > 0
                || link.bytesPerSecond() > 0
                || link.reorder() > 0
                || delayNanos >= HARMLESS_DELAY_NANOS;
        // A join is four round trips and a first frame, and each try may be lost.
        long firstFrameNanos =
                link.bytesPerSecond() == 0 ? 0 : FIRST_FRAME_BYTES * 1_000_000_000L / link.bytesPerSecond();
        recoveryNanos = (long) ((RECOVERY_NANOS + 8 * delayNanos + firstFrameNanos) * (1 + 4 * link.loss()));
    }

    void joinScheduled(long atNanos) {
        joinNanos = atNanos;
        hasDrawn = false;
        otherNanos = 0;
        emptyNanos = 0;
        startAfresh(atNanos);
        offlineSinceNanos = atNanos;
    }

    void welcomed(long nowNanos) {
        offlineNanos += since(offlineSinceNanos, nowNanos);
        offlineSinceNanos = ONGOING;
    }

    /** A client brings some closes on itself, by its own fault or by a link that delays its acks. */
    void closed(int code, long nowNanos) {
        offlineSinceNanos = Math.min(offlineSinceNanos, nowNanos);
        boolean isForLateness = code == Close.TRY_AGAIN_LATER || code == Close.SILENT || code == Close.NO_HELLO;
        wasCutOff |= !isForLateness && nowNanos > faultEndNanos;
    }

    /** A frame has come. */
    public void arrived(long nowNanos) {
        wasSilent |= nowNanos - heardNanos > recoveryNanos;
        heardNanos = nowNanos;
    }

    /** A frame has given the client a fresh world to draw. */
    public void applied(boolean isViewEmpty, long atNanos) {
        if (!hasDrawn) {
            hasDrawn = true;
            waited(joinNanos, atNanos, Wait.JOIN);
        }
        if (isViewEmpty) {
            emptySinceNanos = Math.min(emptySinceNanos, atNanos);
        } else if (emptySinceNanos != ONGOING) {
            endEmptyView(atNanos);
        }
        startAfresh(atNanos);
    }

    /** The client starts to misbehave, until {@link #endFault}. */
    void beginFault(long nowNanos) {
        faultStartNanos = faultEndNanos == ONGOING ? faultStartNanos : nowNanos;
        faultEndNanos = ONGOING;
    }

    void endFault(long nowNanos) {
        faultEndNanos = Math.min(faultEndNanos, nowNanos);
        heardNanos = nowNanos;
    }

    void instantFault(long nowNanos) {
        beginFault(nowNanos);
        endFault(nowNanos);
    }

    void pause(long nowNanos) {
        beginFault(nowNanos);
        endEmptyView(nowNanos);
        pausedNanos = Math.min(pausedNanos, nowNanos);
    }

    /** A pause before the first frame is left to the wait for that frame. */
    void wake(long nowNanos) {
        otherNanos += hasDrawn ? since(pausedNanos, nowNanos) : 0;
        pausedNanos = ONGOING;
        endFault(nowNanos);
    }

    /** Takes a span without a fresh world. */
    public void waited(long fromNanos, long toNanos, Wait wait) {
        endEmptyView(fromNanos);
        long ownNanos = since(Math.max(fromNanos, faultStartNanos), Math.min(toNanos, faultEndNanos));
        long restNanos = toNanos - fromNanos - ownNanos;
        boolean isRecovering = fromNanos - faultEndNanos <= recoveryNanos && restNanos <= recoveryNanos;
        boolean isLinkToBlame = canLinkHoldFramesBack && !wasSilent && toNanos - heardNanos <= recoveryNanos;
        boolean isExcused = !wasCutOff && (isRecovering || isLinkToBlame);
        long toleratedNanos = wait == Wait.UNFINISHED_JOIN && (wasCutOff || restNanos > wait.toleratedNanos)
                ? 0
                : wait.toleratedNanos;
        long unservedNanos = isExcused ? 0 : Math.max(0, restNanos - toleratedNanos);
        long disconnectedNanos = Math.min(unservedNanos, offlineNanos + since(offlineSinceNanos, toNanos));
        add(ClientTime.DISCONNECTED, disconnectedNanos);
        add(ClientTime.NO_FRAMES, unservedNanos - disconnectedNanos);
        otherNanos += wait == Wait.LATE_FRAME && !isExcused ? ownNanos + unservedNanos : toNanos - fromNanos;
    }

    void end(long nowNanos) {
        if (!hasDrawn) {
            waited(joinNanos, nowNanos, Wait.UNFINISHED_JOIN);
        }
        wake(nowNanos);
        endEmptyView(nowNanos);
        add(ClientTime.NO_VIEW, emptyNanos);
        add(ClientTime.SERVED, nowNanos - joinNanos - otherNanos - emptyNanos);
    }

    private void startAfresh(long atNanos) {
        offlineNanos = 0;
        heardNanos = atNanos;
        wasSilent = false;
        wasCutOff = false;
    }

    private void endEmptyView(long atNanos) {
        emptyNanos += since(emptySinceNanos, atNanos);
        emptySinceNanos = ONGOING;
    }

    private void add(ClientTime part, long nanos) {
        cohort.tally().add(part, Math.max(0, nanos) / 1000);
    }

    private static long since(long fromNanos, long toNanos) {
        return Math.max(0, toNanos - fromNanos);
    }
}
