package plaza.loadgen.capture;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.capture.CaptureEvent;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.wire.CatalogCodec;
import plaza.engine.internal.wire.MessageType;
import plaza.engine.internal.wire.RecordFormat;
import plaza.engine.internal.wire.Welcome;

/** Remembers the catalog of each client's last welcome. */
public final class RecordFormats {
    private final Map<Integer, RecordFormat> byClient = new HashMap<>();
    private byte[] lastCatalog = {};
    private @Nullable RecordFormat last;

    /** Takes note of an event if it is a welcome. Clients with the same catalog share one copy. */
    public void observe(CaptureEvent event) {
        if (event.is(EventKind.DOWN, MessageType.WELCOME) && event.length() > 1) {
            RecordFormat format = Welcome.read(event.message()).format();
            byte[] catalog = CatalogCodec.write(format.catalog());
            if (last == null || !Arrays.equals(catalog, lastCatalog)) {
                last = format;
                lastCatalog = catalog;
            }
            byClient.put(event.client(), last);
        }
    }

    /** Null before the client's first welcome, which on UDP a frame can overtake. */
    public @Nullable RecordFormat of(int client) {
        return byClient.get(client);
    }
}
