package plaza.loadgen.spec.endpoint;

import java.util.List;
import java.util.regex.Pattern;
import plaza.engine.catalog.Catalog;
import plaza.engine.internal.support.text.Units;
import plaza.engine.internal.wire.Close;
import plaza.engine.text.InputException;

/**
 * What the clients of a protocol other than plaza's own offer and accept on their WebSockets.
 *
 * @param subprotocols in order of preference. They may be secrets, since browsers have no other place for a token.
 * @param offersCompression whether to offer permessage-deflate, as browsers do
 * @param maxMessageBytes the longest message that a server may send, compressed or not
 */
public record WebSocketOptions(List<String> subprotocols, boolean offersCompression, long maxMessageBytes) {
    private static final Pattern TOKEN = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");

    public static final WebSocketOptions DEFAULTS = new WebSocketOptions(List.of(), true, 1 << 20);

    public WebSocketOptions {
        subprotocols = subprotocols.stream().distinct().toList();
        if (!subprotocols.stream().allMatch(TOKEN.asMatchPredicate())) {
            throw new InputException(
                    "A subprotocol may hold only letters, digits and marks such as '.' and '-'. Give each by itself.");
        }
        if (maxMessageBytes < 1024 || maxMessageBytes > Catalog.MAX_FRAME_BYTES) {
            throw new InputException("The longest message cannot be %s. Give 1KiB to %s."
                    .formatted(Units.formatSize(maxMessageBytes), Units.formatSize(Catalog.MAX_FRAME_BYTES)));
        }
    }

    public WebSocketOptions withSubprotocols(List<String> value) {
        return new WebSocketOptions(value, offersCompression, maxMessageBytes);
    }

    public WebSocketOptions withCompression(boolean value) {
        return new WebSocketOptions(subprotocols, value, maxMessageBytes);
    }

    public WebSocketOptions withMaxMessageBytes(long value) {
        return new WebSocketOptions(subprotocols, offersCompression, value);
    }

    /** The close that answers a message over the limit. */
    public Close tooLarge() {
        return new Close(
                Close.TOO_LARGE,
                "the server sent a message of more than " + Units.formatSize(maxMessageBytes) + "; see --max-message");
    }

    @Override
    public String toString() {
        return subprotocols.size() + " subprotocols, compression " + offersCompression;
    }
}
