package plaza.loadgen.client.protocol.websocket;

import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import plaza.loadgen.api.Message;
import plaza.loadgen.client.recording.RecordedMessage;
import plaza.loadgen.spec.template.JsonTrees;

/** What a protocol makes of one client's recorded messages, from a join to its leave. It needs no code of the user's. */
public interface RecordedProtocol {
    /** For a protocol of which nothing is known but that a text may be JSON. */
    RecordedProtocol PLAIN = new RecordedProtocol() {};

    /** Applies a message from the server to the mirror, if there is one. It may throw a {@link WireException}, as in the run. */
    default void play(RecordedMessage received, long nowNanos) {}

    /** Names a message's parts. Call it for each one in order, after any {@link #play}. */
    default void describe(RecordedMessage message, Map<String, Object> parts) {
        if (!message.isText()) {
            parts.put("hex", HexFormat.of().formatHex(message.toBytes()));
            return;
        }
        String text = message.toText();
        Object tree = JsonTrees.parse(text).map(Message::value).orElse(null);
        if (tree instanceof Map || tree instanceof List) {
            parts.put("message", tree);
        } else {
            parts.put("text", text);
        }
    }

    /** The mirror as a tree of plain values, if the last message that was played was applied to it. */
    default Optional<Object> newState() {
        return Optional.empty();
    }
}
