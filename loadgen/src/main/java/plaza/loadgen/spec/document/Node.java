package plaza.loadgen.spec.document;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.Numbers;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.internal.support.text.Switches;
import plaza.engine.internal.support.text.Units;
import plaza.engine.text.InputException;

/**
 * A single value, a list or a map in a document. Single values stay as the user typed them until an accessor reads them
 * in the grammar of the command line; each accessor throws an {@link InputException} that gives the file and line.
 */
public final class Node {
    private static final String ANCHOR_HOLDER = "x-";

    private enum Kind {
        NOTHING("nothing"),
        SCALAR("a single value"),
        LIST("a list"),
        MAP("keys with values");

        private final String words;

        Kind(String words) {
            this.words = words;
        }
    }

    private final Location location;
    private final Kind kind;
    private final String text;
    private final List<Node> children;
    private final boolean hasAnchor;
    private final boolean isString;

    private Node(Location location, Kind kind, String text, List<Node> children, boolean hasAnchor, boolean isString) {
        this.location = location;
        this.kind = kind;
        this.text = text;
        this.children = List.copyOf(children);
        this.hasAnchor = hasAnchor;
        this.isString = isString;
    }

    static Node nothing(Location location) {
        return new Node(location, Kind.NOTHING, "", List.of(), false, false);
    }

    /** An empty text counts as nothing. */
    static Node scalar(Location location, String text, boolean isString) {
        return new Node(location, text.isEmpty() ? Kind.NOTHING : Kind.SCALAR, text, List.of(), false, isString);
    }

    static Node list(Location location, List<Node> items) {
        return new Node(location, Kind.LIST, "", items, false, false);
    }

    /** Each value's own location holds its key. */
    static Node map(Location location, List<Node> values) {
        return new Node(location, Kind.MAP, "", values, false, false);
    }

    /** The same value where an alias stands for it. */
    Node movedTo(Location alias) {
        return new Node(alias, kind, text, children, false, isString);
    }

    Node anchored() {
        return new Node(location, kind, text, children, true, isString);
    }

    String key() {
        return location.key();
    }

    /** How many values this is, with all that it holds. */
    int size() {
        return 1 + children.stream().mapToInt(Node::size).sum();
    }

    public boolean isScalar() {
        return kind == Kind.SCALAR;
    }

    public boolean isMap() {
        return kind == Kind.MAP;
    }

    public boolean isList() {
        return kind == Kind.LIST;
    }

    /** Whether the document has it as a string, even an empty one, and not as a number, a boolean or null. */
    public boolean isString() {
        return isString;
    }

    /** The line, from 1, of this value's key, or of the value where it has none. */
    public int line() {
        return location.line();
    }

    /** The folder from which paths in this node's file start. */
    public Path folder() {
        Path folder = location.file().getParent();
        // The shell names a pipe /dev/stdin or /dev/fd/63, and nothing lies beside it.
        boolean isPipe = Path.of("/dev").equals(folder)
                || location.file().startsWith("/dev/fd")
                || location.file().startsWith("/proc");
        return folder == null || isPipe ? Path.of("") : folder;
    }

    public String asText() {
        require(Kind.SCALAR);
        return text;
    }

    public int asInt() {
        return asInt(Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    public int asInt(int min, int max) {
        return as(number -> (int) Numbers.parseWhole(number, min, max));
    }

    public long asLong() {
        return as(number -> Numbers.parseWhole(number, Long.MIN_VALUE, Long.MAX_VALUE));
    }

    public double asDouble() {
        return as(Numbers::parseDecimal);
    }

    public boolean asBoolean() {
        return as(Switches::parse);
    }

    public Duration asDuration() {
        return as(Units::parseDuration);
    }

    public long asSize() {
        return as(Units::parseSize);
    }

    /** A percentage as a fraction, which may exceed 1. */
    public double asPercent() {
        return as(Units::parsePercent);
    }

    public <E extends Enum<E>> E asEnum(Class<E> type) {
        return as(name -> Names.parseEnum("value", name, type));
    }

    /** The single value as the parser reads it. */
    public <T> T as(Function<String, T> parser) {
        return check(asText(), parser);
    }

    /** Applies a step that may refuse a value read from this node, and adds this node's location to the refusal. */
    public <V, T> T check(V value, Function<V, T> step) {
        try {
            return step.apply(value);
        } catch (InputException mistake) {
            // An engine option's own message starts with its name.
            boolean namesTheKey = Names.fold(mistake.getMessage()).startsWith(Names.fold(location.key()) + " ");
            throw mistake.at(namesTheKey ? location.position() : location.toString());
        } catch (InvalidPathException notAPath) {
            throw new InputException(PlainText.quoted(notAPath.getInput()) + " is not a path.", notAPath)
                    .at(location.toString());
        }
    }

    /** The items of a list. Anything else that is there counts as a list of one. */
    public List<Node> asList() {
        return kind == Kind.LIST || kind == Kind.NOTHING ? children : List.of(this);
    }

    /** A map whose keys are the user's own names, as typed and in the file's order. */
    public Map<String, Node> asMap() {
        Map<String, Node> values = new LinkedHashMap<>();
        values().forEach(value -> values.put(value.location.key(), value));
        return Collections.unmodifiableMap(values);
    }

    /** A map in the file's order, with each key spelt as in {@code validKeys}. Any other key is an error, but for one that starts with {@code x-}, which only holds anchors. */
    public Map<String, Node> asMap(Collection<String> validKeys) {
        Map<String, Node> values = new LinkedHashMap<>();
        for (Node value : values()) {
            if (!value.key().startsWith(ANCHOR_HOLDER)) {
                String key = validKeys.stream()
                        .filter(value::isUnder)
                        .findFirst()
                        .orElseThrow(() -> value.unknownKey(validKeys));
                values.put(key, value);
            }
        }
        return Collections.unmodifiableMap(values);
    }

    /** The value under a key of this map, however the key is spelt. */
    public Optional<Node> find(String key) {
        return values().stream().filter(value -> value.isUnder(key)).findFirst();
    }

    /** The value under a key that this map must have. */
    public Node get(String key) {
        return find(key).orElseThrow(() -> mistake("The key '" + key + "' is missing. Add it."));
    }

    /** An error that points at this node. */
    public InputException mistake(String problem) {
        return new InputException(location + ": " + problem);
    }

    /** The error for this node's key being none of these. */
    public UnknownKeyException unknownKey(Collection<String> validKeys) {
        String hint = hasAnchor ? " A key that only holds an anchor starts with " + ANCHOR_HOLDER + "." : "";
        return new UnknownKeyException(
                location, Names.unknown("key", key(), validKeys).getMessage() + hint);
    }

    private boolean isUnder(String key) {
        return Names.fold(location.key()).equals(Names.fold(key));
    }

    private List<Node> values() {
        if (kind != Kind.NOTHING) {
            require(Kind.MAP);
        }
        return children;
    }

    private void require(Kind expected) {
        if (kind != expected) {
            String found = isScalar() ? PlainText.quoted(text) : kind.words;
            String form = expected == Kind.MAP ? ", as in 'key: value'," : "";
            throw mistake("Expected " + expected.words + form + " but found " + found + ".");
        }
    }
}
