package plaza.loadgen.capture;

import java.util.HashMap;
import java.util.Map;
import plaza.engine.internal.capture.CaptureEvent;
import plaza.engine.internal.capture.CaptureReader;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.text.InputException;
import plaza.loadgen.client.meter.CohortRecorder;
import plaza.loadgen.client.protocol.colyseus.RecordedRoom;
import plaza.loadgen.client.protocol.colyseus.state.SchemaCache;
import plaza.loadgen.client.protocol.socketio.RecordedSocket;
import plaza.loadgen.client.protocol.websocket.RecordedClient;
import plaza.loadgen.client.protocol.websocket.RecordedProtocol;
import plaza.loadgen.client.recording.ClientProfile;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.spec.workload.ProtocolSpec;

/** The clients of a capture of format 2, as its events bring them in. */
public final class RecordedClients {
    private final ProtocolSpec.Kind protocol;
    private final SchemaCache roomSchemas = new SchemaCache();
    private final Map<Integer, RecordedClient> clients = new HashMap<>();
    private final CohortRecorder everyone = new CohortRecorder("all");

    public RecordedClients(CaptureReader capture) {
        protocol = RecordedRun.of(capture).protocol();
    }

    /** Throws {@link InputException} for a capture of format 2, with a sentence that goes on to say why. */
    public static void refuse(CaptureReader capture, String why) {
        if (capture.holdsMessages()) {
            throw new InputException(capture.name() + " is not of plaza's own protocol, " + why);
        }
    }

    /** Makes a client for a caller that keeps it, and that keeps the cohorts apart. */
    public RecordedClient create(int id, ClientProfile profile, CohortRecorder cohort) {
        return new RecordedClient(id, profile, cohort, meter -> switch (protocol) {
            case SOCKETIO -> new RecordedSocket();
            case COLYSEUS -> new RecordedRoom(meter, roomSchemas);
            case PLAZA, JSON, CUSTOM -> RecordedProtocol.PLAIN;
        });
    }

    /** Plays an event, and gives the client that it happened to. */
    public RecordedClient play(CaptureEvent event) {
        if (event.kind() == EventKind.CLIENT) {
            clients.put(event.client(), create(event.client(), ClientProfile.read(event.payload()), everyone));
        }
        RecordedClient client = Playback.known(clients, event);
        client.play(event);
        return client;
    }

    /** Of all that has been played. */
    public Figures figures() {
        return everyone.tally();
    }
}
