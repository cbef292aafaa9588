package plaza.engine.internal.session;

import plaza.engine.internal.wire.Notices;
import plaza.engine.rules.AckWindow;

/** Tells a client of its avatar and its last reliable command, in every frame from a change until one is acknowledged. */
final class StatusReport {
    private final AppSession session;
    private long avatar;
    private long lastReliableCommand;
    /** The first frame that had the status as it stands. */
    private long firstSequence = AckWindow.NONE;

    /** The welcome gives the avatar. */
    StatusReport(AppSession session) {
        this.session = session;
        avatar = session.avatar();
    }

    boolean hasNews() {
        return avatar != session.avatar() || lastReliableCommand != session.lastReliableCommand;
    }

    /** Takes in any change, before the frame with this sequence. */
    void update(long sequence) {
        if (hasNews()) {
            avatar = session.avatar();
            lastReliableCommand = session.lastReliableCommand;
            firstSequence = sequence;
        }
    }

    void describe(Notices notices, long sequence, long newestAck) {
        update(sequence);
        notices.hasStatus = newestAck < firstSequence;
        notices.avatar = avatar;
        notices.lastReliableCommand = lastReliableCommand;
    }
}
