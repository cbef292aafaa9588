package plaza.loadgen.client.protocol.colyseus;

import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.internal.wire.WireException;
import plaza.loadgen.api.Message;
import plaza.loadgen.client.protocol.colyseus.state.SchemaReader;
import plaza.loadgen.client.recording.MessageRedactor;
import plaza.loadgen.client.recording.RecordedMessage;

/** Takes the secrets out of what a room and its client send each other, and leaves it fit to be decoded. */
final class RoomRedaction {
    private RoomRedaction() {}

    static byte[] of(RecordedMessage message, MessageRedactor redactor) {
        byte[] bytes = message.toBytes();
        SchemaReader in = new SchemaReader();
        in.wrap(bytes, 0, bytes.length);
        try {
            int opcode = Opcode.read(in);
            if (opcode == Opcode.JOIN) {
                return withoutToken(bytes, in, redactor);
            }
            if (opcode == Opcode.DATA || opcode == Opcode.REQUEST || opcode == Opcode.RESPONSE) {
                redactor.learnSaved(() -> Optional.of(read(bytes)));
                RoomMessages.readHead(opcode, in);
                return redactor.redact(withoutSecretFields(bytes, in, redactor), /* isText= */ false);
            }
        } catch (WireException unreadable) {
            // It has no fields, and may still hold a known secret.
        }
        return redactor.redact(bytes, message.isText());
    }

    private static Message read(byte[] message) {
        SchemaReader in = new SchemaReader();
        in.wrap(message, 0, message.length);
        return RoomMessages.read(Opcode.read(in), in);
    }

    /** The rest of a handshake describes the schema. A name in it that happens to be a secret too must stay as it is. */
    private static byte[] withoutToken(byte[] handshake, SchemaReader in, MessageRedactor redactor) {
        int length = in.u8();
        int from = in.position();
        redactor.learn(in.utf8(length));
        Arrays.fill(handshake, from, from + length, (byte) '*');
        return handshake;
    }

    private static byte[] withoutSecretFields(byte[] message, SchemaReader in, MessageRedactor redactor) {
        int headLength = in.position();
        Object data = in.remaining() == 0 ? null : MessagePackTrees.read(in.bytes(in.remaining()));
        Object redacted = redactor.redactFields(data);
        if (Objects.equals(data, redacted)) {
            return message;
        }
        byte[] body = MessagePackTrees.write(redacted);
        return new ByteWriter()
                .raw(message, 0, headLength)
                .raw(body, 0, body.length)
                .toArray();
    }
}
