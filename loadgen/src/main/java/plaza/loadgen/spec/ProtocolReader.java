package plaza.loadgen.spec;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import plaza.loadgen.spec.code.UserCode;
import plaza.loadgen.spec.document.Node;
import plaza.loadgen.spec.endpoint.WebSocketOptions;
import plaza.loadgen.spec.workload.OptionTemplate;
import plaza.loadgen.spec.workload.ProtocolSpec;
import plaza.loadgen.spec.workload.RoomSpec;
import plaza.loadgen.spec.workload.SocketIoSpec;

/** Reads a scenario's protocol and its options, which all stand at the top level. */
final class ProtocolReader {
    static final List<String> KEYS = Stream.concat(
                    Stream.of("protocol", "subprotocols", "compression", "max_message"),
                    ProtocolSpec.Kind.allOptionKeys().stream())
            .toList();

    private ProtocolReader() {}

    /**
     * @param plaza plaza's own protocol, with the command's default options
     * @param named gives the protocol that a name, a source file or {@code class:NAME} stands for
     */
    static ProtocolSpec read(Node top, ProtocolSpec plaza, Function<String, ProtocolSpec> named) {
        ProtocolSpec protocol = top.find("protocol")
                .map(node -> node.as(
                        name -> named.apply(UserCode.isNamedBy(name) ? UserCode.locate(name, node.folder()) : name)))
                .filter(given -> !given.isPlaza())
                .orElse(plaza);
        for (String key : ProtocolSpec.Kind.allOptionKeys()) {
            if (top.find(key).isPresent()) {
                protocol = protocol.withOption(key, option(key, top.get(key)));
            }
        }
        WebSocketOptions usual = WebSocketOptions.DEFAULTS;
        WebSocketOptions offering = top.find("subprotocols")
                .map(node -> node.check(node.asList().stream().map(Node::asText).toList(), usual::withSubprotocols))
                .orElse(usual)
                .withCompression(top.find("compression").map(Node::asBoolean).orElse(usual.offersCompression()));
        return protocol.withWebSocket(top.find("max_message")
                .map(node -> node.check(node.asSize(), offering::withMaxMessageBytes))
                .orElse(offering));
    }

    private static Object option(String key, Node node) {
        return switch (key) {
            case ProtocolSpec.WIRE -> node.as(ProtocolSpec::parseWire);
            case RoomSpec.MATCHMAKING -> node.asEnum(RoomSpec.Matchmaking.class);
            case RoomSpec.JOIN_OPTIONS, SocketIoSpec.AUTH -> OptionTemplate.read(node);
            case SocketIoSpec.PATH -> node.as(SocketIoSpec::parsePath);
            case SocketIoSpec.NAMESPACE -> node.as(SocketIoSpec::parseNamespace);
            default -> node.asText();
        };
    }
}
