package plaza.loadgen.capture.diff;

import java.util.function.Consumer;
import java.util.function.Supplier;
import plaza.engine.internal.capture.CaptureEvent;
import plaza.engine.internal.capture.CaptureReader;
import plaza.loadgen.capture.MirrorBuilder;

/** What is compared. Either kind makes a series of steps out of each client's events. */
public enum DiffMode {
    /** The mirror, which holds from one applied frame to the next. */
    STATE,
    /** The frames, one against one in the order of their arrival. */
    BYTES;

    /** Is told of each step. Decoding one is costly, and possible only during the call. */
    interface StepListener {
        void onStep(int client, long tick, long hash, Supplier<DecodedStep> decoded);
    }

    /** Turns a capture's events into steps. Their hashes are of codes, and not of the values that the codes stand for. */
    Consumer<CaptureEvent> stepReader(CaptureReader capture, StepListener steps) {
        if (this == STATE) {
            return new MirrorBuilder(
                    capture.isFromServer(),
                    (id, frame, receiver, matches) -> steps.onStep(
                            id,
                            frame.tick(),
                            receiver.mirror().fingerprint(),
                            () -> DecodedStep.of(
                                    receiver.mirror(),
                                    receiver.catalog().schema().space())));
        }
        return new FrameHashes(steps);
    }
}
