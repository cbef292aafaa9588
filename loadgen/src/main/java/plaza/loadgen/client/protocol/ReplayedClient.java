package plaza.loadgen.client.protocol;

import plaza.engine.internal.capture.CaptureEvent;

/** A recorded client and its meter, which get each event in the same order as in the recorded run. */
public interface ReplayedClient {
    void play(CaptureEvent event);

    ClientStatus status();
}
