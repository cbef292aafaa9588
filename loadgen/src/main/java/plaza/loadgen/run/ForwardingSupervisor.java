package plaza.loadgen.run;

import java.util.List;
import plaza.loadgen.report.threshold.EarlyFailure;

/** Passes everything on to another supervisor, for a subclass that adds to it. */
public abstract class ForwardingSupervisor implements Supervisor {
    private final Supervisor next;

    protected ForwardingSupervisor(Supervisor next) {
        this.next = next;
    }

    @Override
    public void onProgress(Progress progress) {
        next.onProgress(progress);
    }

    @Override
    public void onStatus(String status) {
        next.onStatus(status);
    }

    @Override
    public void onWarning(String warning) {
        next.onWarning(warning);
    }

    @Override
    public boolean wantsStop() {
        return next.wantsStop();
    }

    @Override
    public List<EarlyFailure> abortsOn() {
        return next.abortsOn();
    }
}
