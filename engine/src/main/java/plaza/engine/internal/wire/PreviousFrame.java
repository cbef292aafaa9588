package plaza.engine.internal.wire;

/** What each side remembers of a connection's last frame, so that a short header can leave it out. */
public final class PreviousFrame {
    private static final long NONE = -1;

    long sequence = NONE;
    long epoch;
    long tick;
    long scheduledMicros;
    long keyDigest;
    long lastCommand;
    int indexBits;

    public void set(FrameHeader header) {
        sequence = header.sequence;
        epoch = header.epoch;
        tick = header.tick;
        scheduledMicros = header.scheduledMicros;
        keyDigest = header.keyDigest;
        lastCommand = header.lastCommand;
        indexBits = header.indexBits;
    }

    boolean exists() {
        return sequence != NONE;
    }
}
