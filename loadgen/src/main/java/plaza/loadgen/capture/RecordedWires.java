package plaza.loadgen.capture;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import plaza.engine.internal.capture.CaptureEvent;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.wire.MessageType;
import plaza.engine.internal.wire.Welcome;
import plaza.loadgen.spec.workload.ProtocolSpec;

/** Finds in a capture's welcomes which encoding of frames each client had. */
public final class RecordedWires implements Consumer<CaptureEvent> {
    private final Map<Integer, Integer> byClient = new HashMap<>();
    private final SortedSet<Integer> all = new TreeSet<>();

    @Override
    public void accept(CaptureEvent event) {
        if (event.is(EventKind.DOWN, MessageType.WELCOME) && event.length() > 1) {
            int wire = Welcome.read(event.message()).wire();
            byClient.putIfAbsent(event.client(), wire);
            all.add(wire);
        }
    }

    /** Empty if no client was welcomed. */
    public SortedSet<Integer> all() {
        return Collections.unmodifiableSortedSet(all);
    }

    /** The newest that any client had, or the usual one if none was welcomed. */
    public int newest() {
        return all.isEmpty() ? ProtocolSpec.COMPACT_WIRE : all.last();
    }

    /** That of its first welcome. A client that had none is taken to be like the others. */
    public int ofClient(int client) {
        return byClient.getOrDefault(client, newest());
    }
}
