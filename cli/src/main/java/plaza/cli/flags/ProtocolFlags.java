package plaza.cli.flags;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import plaza.engine.internal.support.text.Switches;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.endpoint.WebSocketOptions;
import plaza.loadgen.spec.workload.ProtocolSpec;
import plaza.loadgen.spec.workload.RoomSpec;

/** The flags that say what clients speak. */
public final class ProtocolFlags {
    /** They reach a worker by {@link #asArguments}, and not as they were typed. */
    public static final List<String> NAMES =
            List.of("--protocol", "--wire", "--room", "--subprotocol", "--compression", "--max-message");

    @Option(
            names = "--protocol",
            paramLabel = "NAME|FILE|class:NAME",
            completionCandidates = BuiltInNames.class,
            description =
                    "What the server speaks: ${COMPLETION-CANDIDATES}, or a Java class of your own. Default: plaza.")
    @Nullable
    String name;

    @Option(
            names = "--wire",
            paramLabel = "1|2",
            completionCandidates = Wires.class,
            description = "The encoding of plaza's frames: 1 is release 1.0's, and 2 the compact one. Default: 2.")
    @Nullable
    String wire;

    @Option(names = "--room", paramLabel = "NAME", description = "The Colyseus room to join or create.")
    @Nullable
    String room;

    @Option(
            names = "--subprotocol",
            paramLabel = "NAME",
            split = ",",
            description = "Offer this WebSocket subprotocol. Repeat it for more, in order of preference.")
    List<String> subprotocols = new ArrayList<>();

    @Option(
            names = "--compression",
            paramLabel = "on|off",
            description = "Whether to offer permessage-deflate to a server that is not plaza. Default: on.")
    @Nullable
    String compression;

    @Option(
            names = "--max-message",
            paramLabel = "SIZE",
            converter = Converters.Size.class,
            description = "The longest message that a server which is not plaza may send. Default: 1MiB.")
    @Nullable
    Long maxMessageBytes;

    /** What gives another process the same protocol, but for a user's class, which has to be sent apart. */
    public Stream<String> asArguments(ProtocolSpec protocol) {
        return Stream.of(
                        Stream.ofNullable(name)
                                .filter(given -> protocol.code() == null)
                                .map(given -> "--protocol=" + protocol),
                        Stream.ofNullable(wire).map(given -> "--wire=" + given),
                        Stream.ofNullable(room).map(given -> "--room=" + given),
                        subprotocols.stream().map(one -> "--subprotocol=" + one),
                        Stream.ofNullable(compression).map(given -> "--compression=" + given),
                        Stream.ofNullable(maxMessageBytes).map(bytes -> "--max-message=" + bytes + "B"))
                .flatMap(Function.identity());
    }

    ProtocolSpec applyTo(ProtocolSpec base, List<Path> classpath) {
        WebSocketOptions own = base.webSocket();
        ProtocolSpec named = name == null ? base : base.named(name, classpath);
        ProtocolSpec wired = wire == null ? named : named.withWire(parse("--wire", wire, ProtocolSpec::parseWire));
        return (room == null ? wired : wired.withOption(RoomSpec.ROOM, room))
                .withWebSocket(new WebSocketOptions(
                        subprotocols.isEmpty() ? own.subprotocols() : subprotocols,
                        compression == null
                                ? own.offersCompression()
                                : parse("--compression", compression, Switches::parse),
                        requireNonNullElse(maxMessageBytes, own.maxMessageBytes())));
    }

    private static <T> T parse(String flag, String given, Function<String, T> parser) {
        try {
            return parser.apply(given);
        } catch (InputException mistake) {
            throw mistake.at(flag);
        }
    }

    public static final class Wires implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return List.of("1", "2").iterator();
        }
    }

    public static final class BuiltInNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return ProtocolSpec.Kind.builtInNames().iterator();
        }
    }
}
