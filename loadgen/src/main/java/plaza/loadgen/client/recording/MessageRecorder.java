package plaza.loadgen.client.recording;

import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.endpoint.Request;
import plaza.engine.internal.wire.ByteWriter;
import plaza.loadgen.api.HttpReply;
import plaza.loadgen.client.link.HttpCall;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Metric;

/** Records what only a capture of format 2 holds: a client's WebSocket messages, and all else that its figures come from. */
public final class MessageRecorder {
    private final ClientRecorder client;
    private final @Nullable MessageRedactor redactor;

    /** With no redactor, it records nothing. */
    MessageRecorder(ClientRecorder client, @Nullable MessageRedactor redactor) {
        this.client = client;
        this.redactor = redactor;
    }

    public boolean isOn() {
        return redactor != null;
    }

    /** Takes the protocol's way to mask the payload's secrets. */
    public void message(
            RecordedMessage message, BiFunction<RecordedMessage, MessageRedactor, byte[]> redact, long nowNanos) {
        if (redactor != null) {
            RecordedMessage redacted = message.withPayload(redact.apply(message, redactor));
            client.record(
                    message.isSent() ? EventKind.SENT : EventKind.RECEIVED, redacted.write(new ByteWriter()), nowNanos);
        }
    }

    /** Nothing of an HTTP exchange is recorded, but its values may turn up in messages. */
    public void onReply(HttpCall call, HttpReply reply) {
        if (redactor != null) {
            redactor.learn(call, reply);
        }
    }

    /** Nor is anything of an upgrade. */
    public void onUpgrade(Request request) {
        if (redactor != null) {
            redactor.learn(request);
        }
    }

    public void event(EventKind kind, long nowNanos) {
        if (isOn()) {
            client.event(kind, nowNanos);
        }
    }

    public void joinScheduled(long scheduledNanos, long nowNanos) {
        if (isOn()) {
            client.event(EventKind.JOIN, scheduledNanos, nowNanos);
        }
    }

    public void loginFailed(String reason) {
        if (redactor != null) {
            client.record(EventKind.LOGIN_FAILED, new ByteWriter().text(redactor.redact(reason)), client.latestNanos());
        }
    }

    public void closed(int code, String reason, boolean isRefusal, long nowNanos) {
        if (redactor != null) {
            client.record(
                    EventKind.CLOSED,
                    new RecordedClose(code, isRefusal, redactor.redact(reason)).write(new ByteWriter()),
                    nowNanos);
        }
    }

    public void sample(Metric metric, long nanos, boolean isOpen) {
        if (isOn()) {
            figure(EventKind.SAMPLE, new RecordedFigure(metric.name(), nanos, isOpen));
        }
    }

    public void count(Counter counter, long amount) {
        if (isOn()) {
            figure(EventKind.COUNT, new RecordedFigure(counter.name(), amount, false));
        }
    }

    private void figure(EventKind kind, RecordedFigure figure) {
        client.record(kind, figure.write(new ByteWriter()), client.latestNanos());
    }
}
