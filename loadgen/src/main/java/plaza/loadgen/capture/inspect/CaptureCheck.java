package plaza.loadgen.capture.inspect;

import java.util.Map;
import plaza.engine.internal.capture.CaptureReader;

/** What {@code capture verify} has found. */
public interface CaptureCheck {
    /** Reads the capture to its end. */
    static CaptureCheck of(CaptureReader capture) {
        return capture.holdsMessages() ? new MessageVerification(capture) : new Verification(capture);
    }

    Map<String, Object> document();

    String text();

    /** Throws an {@link InputException} if a check has failed or the capture is not whole. */
    void requireSound();
}
