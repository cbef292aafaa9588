package plaza.loadgen.capture;

import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.Schema;
import plaza.engine.client.Client;
import plaza.engine.client.ClientListener;
import plaza.engine.client.ClockOffset;
import plaza.engine.internal.capture.CaptureWriter;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.client.LoginWaits;
import plaza.loadgen.client.behaviour.ReplayScript;
import plaza.loadgen.client.recording.ClientRecorder;
import plaza.loadgen.client.recording.MessageRedactor;
import plaza.loadgen.report.model.Report;

/** The hooks that record a run's clients in a capture. */
public final class RunRecorder implements ClientHooks {
    private final CaptureWriter capture;
    private final ClientHooks other;
    private final LoginWaits loginWaits;
    private final @Nullable MessageRedactor redactor;
    private final IdentityHashMap<ClockOffset, Integer> clocks = new IdentityHashMap<>();

    private RunRecorder(CaptureWriter capture, ClientHooks other) {
        this.capture = capture;
        this.other = other;
        loginWaits = other.loginWaits();
        redactor = capture.holdsMessages() ? new MessageRedactor() : null;
    }

    /** Runs with hooks that record as well as doing what {@code other} does, and closes the capture. */
    public static Report record(CaptureWriter capture, ClientHooks other, Function<ClientHooks, Report> run) {
        try (capture) {
            RunRecorder recorder = new RunRecorder(capture, other);
            Report report = run.apply(recorder);
            Map<String, String> trailer = RunMetadata.of(report);
            recorder.loginWaits.toText().ifPresent(text -> trailer.put(RunMetadata.LOGIN_WAIT_TICKS, text));
            // A reason may quote what the server said as it closed a connection.
            recorder.redactor()
                    .ifPresent(secrets ->
                            trailer.computeIfPresent(RunMetadata.INVALID, (name, reasons) -> secrets.redact(reasons)));
            capture.finish(trailer);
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
    public Optional<MessageRedactor> redactor() {
        return Optional.ofNullable(redactor);
    }

    @Override
    public ClientRecorder recorder(int id) {
        return capture.includes(id) ? new ClientRecorder(capture, id, this::numberOf, redactor) : ClientRecorder.NONE;
    }

    @Override
    public @Nullable ReplayScript script(int id) {
        return other.script(id);
    }

    @Override
    public LoginWaits loginWaits() {
        return loginWaits;
    }

    @Override
    public OptionalInt mostAtOnce() {
        return other.mostAtOnce();
    }

    private synchronized int numberOf(ClockOffset clock) {
        return clocks.computeIfAbsent(clock, unseen -> clocks.size());
    }
}
