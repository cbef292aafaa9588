package plaza.loadgen.client.protocol.json;

import plaza.loadgen.api.Connection;
import plaza.loadgen.api.Message;
import plaza.loadgen.client.protocol.websocket.HostedProtocol;
import plaza.loadgen.spec.template.JsonTrees;

/** Each text message is one JSON value. Any other text, and bytes, reach a bot raw. */
public final class JsonProtocol implements HostedProtocol {
    @Override
    public void onText(Connection connection, String text) {
        connection.deliver(() -> JsonTrees.parse(text).orElseGet(() -> Message.text(text)));
    }

    @Override
    public void send(Connection connection, Message message) {
        connection.sendText(JsonTrees.write(message.value()));
    }
}
