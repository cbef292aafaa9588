package plaza.loadgen.capture.diff;

import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import plaza.engine.client.Mirror;
import plaza.engine.internal.capture.CaptureEvent;
import plaza.engine.internal.capture.CaptureReader;
import plaza.loadgen.capture.MirrorBuilder;
import plaza.loadgen.capture.WorldEvents;

/** A way to make a series of steps out of what a client was sent. Steps at the same place in two captures are compared. */
enum StepKind {
    MIRROR,
    MIRROR_WITHOUT_KEYS,
    FRAME,
    EVENT;

    /** Room for the events of one tick, which is many times what a session's queue holds. */
    private static final int BITS_WITHIN_TICK = 16;

    /** Is told of each step. Decoding one is costly, and possible only during the call. */
    interface Listener {
        void onStep(int client, long tick, long hash, Supplier<DecodedStep> decoded);
    }

    /** Whether a step holds until the next. */
    boolean isMirror() {
        return this == MIRROR || this == MIRROR_WITHOUT_KEYS;
    }

    /** Places never go back, as ticks do when a server starts again. An extra event displaces only those of its own tick. */
    long placeAfter(long lastPlace, long tick) {
        return switch (this) {
            case MIRROR, MIRROR_WITHOUT_KEYS -> Math.max(lastPlace, tick);
            case FRAME -> lastPlace + 1;
            case EVENT -> Math.max(lastPlace + 1, (int) tick * (1L << BITS_WITHIN_TICK));
        };
    }

    /** Only an event's hash is of values. The others are of codes, and not of the values that the codes stand for. */
    Consumer<CaptureEvent> reader(CaptureReader capture, Listener steps) {
        return switch (this) {
            case MIRROR -> mirrors(capture, Mirror::fingerprint, steps);
            case MIRROR_WITHOUT_KEYS -> mirrors(capture, Mirror::fingerprintWithoutKeys, steps);
            case FRAME -> new FrameHashes(steps);
            case EVENT ->
                new WorldEvents((frame, event, missedBefore) -> {
                    DecodedStep decoded = DecodedStep.of(event);
                    steps.onStep(frame.client(), event.tick(), DecodedStep.hashOf(decoded.header()), () -> decoded);
                });
        };
    }

    Detail firstDifference(DecodedStep a, DecodedStep b) {
        return switch (this) {
            case MIRROR, FRAME -> Detail.byIndex(a, b);
            case MIRROR_WITHOUT_KEYS -> Detail.withoutKeys(a, b);
            case EVENT -> Detail.ofEvents(a, b);
        };
    }

    private static MirrorBuilder mirrors(CaptureReader capture, ToLongFunction<Mirror> hash, Listener steps) {
        return new MirrorBuilder(
                capture.isFromServer(),
                (id, frame, receiver, matches) -> steps.onStep(
                        id,
                        frame.tick(),
                        hash.applyAsLong(receiver.mirror()),
                        () -> DecodedStep.of(
                                receiver.mirror(), receiver.catalog().schema().space())));
    }
}
