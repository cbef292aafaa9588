package plaza.loadgen.spec.workload;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;
import plaza.loadgen.api.WebSocketProtocol;
import plaza.loadgen.spec.code.UserCode;
import plaza.loadgen.spec.endpoint.WebSocketOptions;
import plaza.loadgen.spec.server.ServerSpec;

/**
 * What a run's clients speak.
 *
 * @param code the user's class, for the kind {@code CUSTOM}
 * @param options the protocol's own settings, by their keys in a scenario. They may be secrets.
 */
public record ProtocolSpec(
        Kind kind, @Nullable UserCode code, Map<String, Object> options, WebSocketOptions webSocket) {
    public static final ProtocolSpec PLAZA = new ProtocolSpec(Kind.PLAZA, null, Map.of(), WebSocketOptions.DEFAULTS);

    /** The option that holds the newest encoding of frames that plaza's own clients offer. */
    public static final String WIRE = "wire";

    /** Release 1.0's encoding. */
    public static final int PLAIN_WIRE = 1;

    public static final int COMPACT_WIRE = 2;

    /** The protocols that plaza knows, and one for all those of users. */
    public enum Kind {
        PLAZA(WIRE),
        JSON(),
        SOCKETIO(SocketIoSpec.PATH, SocketIoSpec.NAMESPACE, SocketIoSpec.AUTH),
        COLYSEUS(RoomSpec.ROOM, RoomSpec.MATCHMAKING, RoomSpec.JOIN_OPTIONS),

        CUSTOM();

        @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
        private final List<String> optionKeys;

        Kind(String... optionKeys) {
            this.optionKeys = List.of(optionKeys);
        }

        /** The keys at the top of a scenario that only some protocols have. */
        public static List<String> allOptionKeys() {
            return Stream.of(values())
                    .flatMap(kind -> kind.optionKeys.stream())
                    .distinct()
                    .toList();
        }

        public static List<String> builtInNames() {
            return Stream.of(values())
                    .filter(kind -> kind != CUSTOM)
                    .map(Names::of)
                    .toList();
        }
    }

    public ProtocolSpec {
        options = Map.copyOf(options);
    }

    /** Takes a built-in protocol's name, the path of a source file, or {@code class:NAME}. */
    public ProtocolSpec named(String reference, List<Path> classpath) {
        if (UserCode.isNamedBy(reference)) {
            UserCode own = UserCode.of(reference, classpath, WebSocketProtocol.class);
            // Finds a wrong class before anything is started for it.
            own.load(WebSocketProtocol.class);
            return withCode(own);
        }
        String name = Names.fold(reference).replace(".", "");
        if (!Kind.builtInNames().contains(name)) {
            throw new InputException(Names.unknown("protocol", reference, Kind.builtInNames())
                            .getMessage() + " For one of your own, give a .java file or class:NAME.");
        }
        return new ProtocolSpec(Names.parseEnum("protocol", name, Kind.class), null, options, webSocket);
    }

    public ProtocolSpec withCode(UserCode value) {
        return new ProtocolSpec(Kind.CUSTOM, value, options, webSocket);
    }

    public ProtocolSpec withOption(String key, Object value) {
        Map<String, Object> changed = new HashMap<>(options);
        changed.put(key, value);
        return new ProtocolSpec(kind, code, changed, webSocket);
    }

    public ProtocolSpec withWire(int wire) {
        return withOption(WIRE, wire);
    }

    public int wire() {
        return (Integer) options.getOrDefault(WIRE, COMPACT_WIRE);
    }

    public static int parseWire(String text) {
        return switch (text.strip()) {
            case "1" -> PLAIN_WIRE;
            case "2" -> COMPACT_WIRE;
            default ->
                throw new InputException("There is no wire " + PlainText.quoted(text)
                        + ". Give 1 for release 1.0's encoding of frames, or 2 for the compact one.");
        };
    }

    public ProtocolSpec withWebSocket(WebSocketOptions value) {
        return new ProtocolSpec(kind, code, options, value);
    }

    /** The options that clients fill in. */
    public List<OptionTemplate> templates() {
        return options.values().stream()
                .filter(OptionTemplate.class::isInstance)
                .map(OptionTemplate.class::cast)
                .toList();
    }

    public boolean isPlaza() {
        return kind == Kind.PLAZA;
    }

    /** Throws {@link InputException} for a setting or a cohort that would have no effect with this protocol. */
    public void check(List<Cohort> cohorts) {
        options.keySet().stream()
                .filter(key -> !kind.optionKeys.contains(key))
                .sorted()
                .findFirst()
                .ifPresent(key -> {
                    String owners = Stream.of(Kind.values())
                            .filter(owner -> owner.optionKeys.contains(key))
                            .map(Names::of)
                            .collect(Collectors.joining(" or "));
                    throw new InputException(
                            "'%s' has no effect on the protocol %s. Use --protocol %s, or leave it out."
                                    .formatted(key, this, owners));
                });
        if (kind == Kind.COLYSEUS) {
            RoomSpec.of(this);
        }
        if (isPlaza() && !webSocket.equals(WebSocketOptions.DEFAULTS)) {
            throw new InputException(
                    "Subprotocols, compression and the longest message are fixed in plaza's own protocol. Give another with --protocol, or leave them out.");
        }
        if (!isPlaza()) {
            cohorts.forEach(this::check);
        }
    }

    /** Throws {@link InputException} if these clients would get none of a server's tiers. */
    public void checkTiers(ServerSpec server) {
        if (server.hasTiers() && wire() == PLAIN_WIRE) {
            throw new InputException(
                    "--tiers would have no effect, since only wire 2 has tiers and the clients are on wire 1. Use clients on wire 2, or leave the tiers out.");
        }
    }

    private void check(Cohort cohort) {
        String quoted = PlainText.quoted(cohort.name());
        if (cohort.has(FaultSchedule.Kind.DRIFT)) {
            throw new InputException(
                    "The cohort %s drifts, which only plaza's own protocol can detect. Leave it out with %s."
                            .formatted(quoted, this));
        }
        if (!List.of(CommandPlan.DEFAULT).containsAll(cohort.commands())) {
            throw new InputException(
                    "The cohort %s sends commands of a plaza world, and %s has none. Give it steps or a bot, or leave it out."
                            .formatted(quoted, this));
        }
    }

    /** What tells it from any other in a report's workload. It is the same on every machine, and holds no secret. */
    public String description() {
        List<String> traits = new ArrayList<>();
        if (kind == Kind.COLYSEUS) {
            traits.add(RoomSpec.of(this).toString());
        }
        if (code != null) {
            traits.add(code.checksum());
        }
        if (options.containsKey(SocketIoSpec.NAMESPACE)) {
            traits.add("namespace " + options.get(SocketIoSpec.NAMESPACE));
        }
        if (!webSocket.offersCompression()) {
            traits.add("compression off");
        }
        if (!webSocket.subprotocols().isEmpty()) {
            traits.add("subprotocols " + webSocket.subprotocols().size());
        }
        return traits.isEmpty() ? toString() : this + " (" + String.join(", ", traits) + ")";
    }

    @Override
    public String toString() {
        return code == null ? Names.of(kind) : code.className();
    }
}
