package plaza.loadgen.spec;

import java.util.List;
import java.util.function.Function;
import plaza.loadgen.spec.code.UserCode;
import plaza.loadgen.spec.document.Node;
import plaza.loadgen.spec.endpoint.WebSocketOptions;
import plaza.loadgen.spec.workload.ProtocolSpec;

/** Reads a scenario's protocol and its options, which all stand at the top level. */
final class ProtocolReader {
    static final List<String> KEYS = List.of("protocol", "subprotocols", "compression", "max_message");

    private ProtocolReader() {}

    /** Takes the way to the protocol that a name, a source file or {@code class:NAME} stands for. */
    static ProtocolSpec read(Node top, Function<String, ProtocolSpec> named) {
        ProtocolSpec protocol = top.find("protocol")
                .map(node -> node.as(
                        name -> named.apply(UserCode.isNamedBy(name) ? UserCode.locate(name, node.folder()) : name)))
                .orElse(ProtocolSpec.PLAZA);
        WebSocketOptions usual = WebSocketOptions.DEFAULTS;
        WebSocketOptions offering = top.find("subprotocols")
                .map(node -> node.check(node.asList().stream().map(Node::asText).toList(), usual::withSubprotocols))
                .orElse(usual)
                .withCompression(top.find("compression").map(Node::asBoolean).orElse(usual.offersCompression()));
        return protocol.withWebSocket(top.find("max_message")
                .map(node -> node.check(node.asSize(), offering::withMaxMessageBytes))
                .orElse(offering));
    }
}
