package plaza.loadgen.capture.replay;

import plaza.engine.catalog.CommandType;
import plaza.engine.client.ClientSettings;
import plaza.engine.client.ClockOffset;
import plaza.engine.client.Uplink;
import plaza.engine.internal.capture.CaptureEvent;
import plaza.engine.internal.capture.EventKind;
import plaza.loadgen.capture.Playback;
import plaza.loadgen.client.meter.ClientMeter;
import plaza.loadgen.client.meter.CohortRecorder;
import plaza.loadgen.client.protocol.ClientStatus;
import plaza.loadgen.client.protocol.ReplayedClient;
import plaza.loadgen.client.protocol.plaza.PlazaProtocol;
import plaza.loadgen.client.recording.ClientProfile;
import plaza.loadgen.client.recording.ClientRecorder;
import plaza.loadgen.client.recording.RecordedCommand;

/** A recorded client of plaza's own protocol. */
final class MeteredClient implements ReplayedClient {
    private final PlazaProtocol protocol;
    private final ClientMeter meter;

    MeteredClient(int id, ClientProfile profile, ClientSettings settings, CohortRecorder recorder, ClockOffset clock) {
        Uplink link = new Playback.DiscardingUplink(profile.isReliable());
        protocol = new PlazaProtocol(
                id, recorder, profile, settings, clock, link, ClientRecorder.NONE, (client, listener) -> listener);
        meter = protocol.meter();
    }

    @Override
    public void play(CaptureEvent event) {
        switch (event.kind()) {
            case JOIN -> meter.onJoinScheduled(event.payload().varint());
            case COMMAND -> send(RecordedCommand.read(event.payload()), event.nanos());
            case PAUSE -> meter.onPause(event.nanos());
            case WAKE -> meter.onWake(event.nanos());
            case PACE -> meter.onPace(event.payload().varbits(), event.nanos());
            case CORRUPT -> meter.onCorrupt(event.nanos());
            case HANG_UP -> meter.onHangUp(event.nanos());
            case NOTE -> meter.onNote(ClientRecorder.readNote(event.payload()), event.nanos());
            default -> {}
        }
        Playback.play(event, protocol.client());
        if (event.kind() == EventKind.DEPART || event.kind() == EventKind.DISMISS) {
            meter.onLeave(event.nanos());
        }
    }

    @Override
    public ClientStatus status() {
        return protocol;
    }

    private void send(RecordedCommand command, long nanos) {
        CommandType type = meter.hasJoined() ? command.typeIn(protocol.schema()) : null;
        if (type != null) {
            protocol.send(type, command.arguments(), command.scheduledNanos(), nanos);
        }
    }
}
