package plaza.loadgen.client.protocol.websocket;

import java.util.function.Function;
import plaza.engine.internal.capture.CaptureEvent;
import plaza.engine.internal.wire.WireException;
import plaza.loadgen.client.meter.ClientFigures;
import plaza.loadgen.client.meter.CohortRecorder;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.client.protocol.ClientStatus;
import plaza.loadgen.client.protocol.ReplayedClient;
import plaza.loadgen.client.recording.ClientProfile;
import plaza.loadgen.client.recording.ClientRecorder;
import plaza.loadgen.client.recording.RecordedClose;
import plaza.loadgen.client.recording.RecordedFigure;
import plaza.loadgen.client.recording.RecordedMessage;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Unit;

/** Tells a meter what a {@link WebSocketClient} told its own in the recorded run, and has the messages decoded again. */
public final class RecordedClient implements ReplayedClient, ClientStatus {
    private final MessageMeter meter;
    private final Function<MessageMeter, RecordedProtocol> protocols;
    private RecordedProtocol protocol = RecordedProtocol.PLAIN;
    private ClientState state = ClientState.CLOSED;
    private boolean isPaused;

    /** Takes the way to make a protocol for each session. */
    public RecordedClient(
            int id, ClientProfile profile, CohortRecorder cohort, Function<MessageMeter, RecordedProtocol> protocols) {
        this.protocols = protocols;
        meter = new MessageMeter(id, new ClientFigures(cohort, ClientRecorder.NONE.messages()), profile.link());
    }

    @Override
    public void play(CaptureEvent event) {
        long nanos = event.nanos();
        switch (event.kind()) {
            case JOIN -> {
                meter.onJoinScheduled(event.payload().varint());
                protocol = protocols.apply(meter);
                state = ClientState.CONNECTING;
            }
            case ADMITTED -> {
                meter.onJoined(nanos);
                state = ClientState.OPEN;
            }
            case CLOSED -> {
                RecordedClose close = RecordedClose.read(event.payload());
                meter.onEnded(close.code(), close.reason(), close.isRefusal(), nanos);
                state = ClientState.CLOSED;
            }
            case DEPART, DISMISS -> {
                meter.onLeave(nanos);
                state = ClientState.CLOSED;
                isPaused = false;
            }
            case PAUSE -> {
                meter.onPause(nanos);
                isPaused = true;
            }
            case WAKE -> {
                meter.onWake(nanos);
                isPaused = false;
            }
            case RECEIVED -> receive(RecordedMessage.read(event), nanos);
            case SENT -> {
                RecordedMessage sent = RecordedMessage.read(event);
                meter.onSent(sent.wireBytes(), !sent.isOverhead());
            }
            case CONTROL_FRAME -> meter.onHeard(nanos);
            case PING -> meter.onPing(nanos);
            case TURNED_AWAY -> meter.onTurnedAway(nanos);
            case LOGIN_FAILED -> meter.onLoginFailed(event.payload().text());
            case REBUILDING -> meter.onRebuildStarted(nanos);
            case PACE -> meter.onPace(event.payload().varbits(), nanos);
            case HANG_UP -> meter.onHangUp(nanos);
            case SAMPLE -> sample(RecordedFigure.read(event.payload()));
            case COUNT -> {
                RecordedFigure count = RecordedFigure.read(event.payload());
                meter.figures().count(Counter.named(count.name()), count.amount());
            }
            default -> {}
        }
    }

    /** That of its present session. */
    public RecordedProtocol protocol() {
        return protocol;
    }

    @Override
    public ClientStatus status() {
        return this;
    }

    @Override
    public MessageMeter meter() {
        return meter;
    }

    @Override
    public ClientState state() {
        return state;
    }

    @Override
    public boolean isPaused() {
        return isPaused;
    }

    private void receive(RecordedMessage message, long nanos) {
        meter.onHeard(nanos);
        meter.onReceived(message.wireBytes(), message.isOverhead(), nanos);
        try {
            protocol.play(message, nanos);
        } catch (WireException breach) {
            // The run's client closed its connection over it too, which is its next event.
            protocol = RecordedProtocol.PLAIN;
        }
    }

    private void sample(RecordedFigure sample) {
        Metric metric = Metric.named(sample.name(), Unit.MILLISECONDS);
        if (sample.isOpen()) {
            meter.figures().recordOpen(metric, sample.amount());
        } else {
            meter.figures().record(metric, sample.amount());
        }
    }
}
