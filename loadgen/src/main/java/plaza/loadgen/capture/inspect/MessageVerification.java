package plaza.loadgen.capture.inspect;

import java.util.LinkedHashMap;
import java.util.Map;
import plaza.engine.internal.capture.CaptureReader;
import plaza.engine.text.InputException;
import plaza.loadgen.capture.RecordedClients;
import plaza.loadgen.capture.RecordedRun;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.spec.workload.ProtocolSpec;

/** Whether each event of a capture of format 2 can be read, and each patch in it applied. */
final class MessageVerification implements CaptureCheck {
    private final CaptureReader capture;
    private final Figures figures;
    private final boolean hasMirrors;

    /** Reads the capture to its end, which checks its checksums too. */
    MessageVerification(CaptureReader capture) {
        this.capture = capture;
        RecordedClients clients = new RecordedClients(capture);
        capture.forEach(clients::play);
        figures = clients.figures();
        hasMirrors = RecordedRun.of(capture).protocol() == ProtocolSpec.Kind.COLYSEUS;
    }

    @Override
    public Map<String, Object> document() {
        Map<String, Object> document = new LinkedHashMap<>();
        document.put("ok", capture.isWhole() && mismatches() == 0);
        document.put("complete", capture.incompleteness().isEmpty());
        document.put("messages", figures.count(Counter.MESSAGES));
        if (hasMirrors) {
            document.put("frames", figures.count(Counter.FRAMES));
            document.put("mismatches", mismatches());
        }
        return document;
    }

    @Override
    public String text() {
        return capture.name() + ": the checksums hold; " + figures.count(Counter.MESSAGES) + " messages read"
                + (hasMirrors
                        ? ", " + figures.count(Counter.FRAMES) + " states and patches applied, " + mismatches()
                                + " wrong"
                        : "");
    }

    @Override
    public void requireSound() {
        if (mismatches() > 0) {
            throw new InputException("Some patches in " + capture.name()
                    + " refer to what their client's mirror lacks. 'plaza replay' names the clients.");
        }
        if (!capture.isWhole()) {
            throw new InputException(capture.incompleteness().orElseThrow());
        }
    }

    private long mismatches() {
        return figures.count(Counter.DIVERGENCES);
    }
}
