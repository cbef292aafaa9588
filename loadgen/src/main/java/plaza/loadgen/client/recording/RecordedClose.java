package plaza.loadgen.client.recording;

import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.ByteWriter;

/**
 * The end of a WebSocket, or of an attempt to open one.
 *
 * @param isRefusal whether the server would not have the client
 */
public record RecordedClose(int code, boolean isRefusal, String reason) {
    private static final int MAX_CODE = 0xFFFF;

    public static RecordedClose read(ByteReader in) {
        return new RecordedClose(in.varint(MAX_CODE), in.u8() != 0, in.text());
    }

    ByteWriter write(ByteWriter out) {
        return out.varint(code).u8(isRefusal ? 1 : 0).text(reason);
    }
}
