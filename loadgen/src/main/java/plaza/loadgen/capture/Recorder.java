package plaza.loadgen.capture;

import java.util.IdentityHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import plaza.engine.capture.CaptureWriter;
import plaza.engine.catalog.Schema;
import plaza.engine.client.Client;
import plaza.engine.client.ClientListener;
import plaza.engine.client.ClockOffset;
import plaza.loadgen.report.Report;
import plaza.loadgen.swarm.Script;
import plaza.loadgen.swarm.Trace;
import plaza.loadgen.swarm.Witness;

/** The witness that records a run's clients. */
public final class Recorder implements Witness {
    private final CaptureWriter capture;
    private final Witness other;
    private final IdentityHashMap<ClockOffset, Integer> clocks = new IdentityHashMap<>();

    private Recorder(CaptureWriter capture, Witness other) {
        this.capture = capture;
        this.other = other;
    }

    /** Gives a run a witness that records as well as doing what {@code other} does, and closes the capture. */
    public static Report record(CaptureWriter capture, Witness other, Function<Witness, Report> run) {
        try (capture) {
            Report report = run.apply(new Recorder(capture, other));
            capture.finish(RunFacts.of(report));
            return report;
        }
    }

    @Override
    public ClientListener follow(int id, Supplier<Client> client, ClientListener meter) {
        return other.follow(id, client, meter);
    }

    @Override
    public void check(Schema schema) {
        other.check(schema);
    }

    @Override
    public Trace trace(int id) {
        return capture.includes(id) ? new Trace(capture, id, this::numberOf) : Trace.NONE;
    }

    @Override
    public @Nullable Script script(int id) {
        return other.script(id);
    }

    private synchronized int numberOf(ClockOffset clock) {
        return clocks.computeIfAbsent(clock, unseen -> clocks.size());
    }
}
