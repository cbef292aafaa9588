package plaza.loadgen.capture.diff;

import java.util.function.Consumer;
import java.util.function.Supplier;
import plaza.engine.internal.capture.CaptureEvent;
import plaza.engine.internal.capture.CaptureReader;
import plaza.loadgen.capture.Mirrors;

/** What is compared. Either kind makes a series of steps out of each client's events. */
public enum DiffMode {
    /** The mirror, which holds from one applied frame to the next. */
    STATE,
    /** The frames, one against one in the order of their arrival. */
    BYTES;

    /** Hears each step. The picture is costly, and valid only during the call. */
    interface Steps {
        void onStep(int client, long tick, long hash, Supplier<DecodedStep> picture);
    }

    /** The hash of a client that has no step yet, which is that of an empty mirror. */
    static long blank() {
        return 0;
    }

    /** Hashes codes, and not what they stand for. */
    Consumer<CaptureEvent> watch(CaptureReader capture, Steps steps) {
        if (this == STATE) {
            return new Mirrors(
                    capture.isFromServer(),
                    (id, frame, viewer, matches) -> steps.onStep(
                            id,
                            frame.tick(),
                            viewer.mirror().fingerprint(),
                            () -> DecodedStep.of(
                                    viewer.mirror(), viewer.catalog().schema().space())));
        }
        return new FrameHashes(steps);
    }
}
