package plaza.loadgen.client.protocol.websocket;

import java.util.zip.Deflater;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.wire.ByteWriter;

/** The scratch space that all the clients of one thread share. */
public final class MessageBuffers {
    final ByteWriter outgoing = new ByteWriter();
    byte[] inflated = new byte[4096];
    final byte[] deflated = new byte[4096];

    private @Nullable Deflater deflater;

    /** It holds a quarter of a megabyte, so clients share it, and none refers back to its earlier messages. */
    Deflater freshDeflater() {
        if (deflater == null) {
            deflater = new Deflater(Deflater.BEST_SPEED, true);
        }
        deflater.reset();
        return deflater;
    }
}
