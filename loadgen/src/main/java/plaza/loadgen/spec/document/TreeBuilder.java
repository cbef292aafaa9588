package plaza.loadgen.spec.document;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;

/** Turns a parser's tokens into nodes that remember their lines, and resolves YAML's aliases and merge keys. */
final class TreeBuilder {
    /** The deepest real document, a scenario's command arguments, has fewer than ten levels. */
    private static final int MAX_DEPTH = 32;

    /** Aliases of aliases let a few lines stand for billions of values. A large scenario has a few thousand. */
    private static final int MAX_ALIASED_VALUES = 100_000;

    private static final String MERGE_KEY = "<<";

    private final JsonParser parser;
    private final Path file;
    private final Map<Object, Node> anchors = new HashMap<>();
    private int aliasedValues;

    TreeBuilder(JsonParser parser, Path file) {
        this.parser = parser;
        this.file = file;
    }

    Node readDocument() throws IOException {
        if (parser.nextToken() == null) {
            return Node.nothing(new Location(file, 1, ""));
        }
        Node top = readValue(here(""), 0);
        while (parser.nextToken() != null) {
            if (!isNothing()) {
                throw mistake("A second document starts here. Keep one document in each file.");
            }
        }
        return top;
    }

    private Node readValue(Location location, int depth) throws IOException {
        if (depth > MAX_DEPTH) {
            throw mistake("This is nested deeper than the limit of " + MAX_DEPTH + " levels.");
        }
        if (parser instanceof YAMLParser yaml && yaml.isCurrentAlias()) {
            return resolve(parser.getText()).movedTo(location);
        }
        Object anchor = parser.getObjectId();
        Node value = readContent(location, depth);
        if (anchor == null) {
            return value;
        }
        anchors.put(anchor, value);
        return value.anchored();
    }

    private Node resolve(String alias) {
        Node value = anchors.get(alias);
        if (value == null) {
            throw mistake("The alias " + PlainText.quoted("*" + alias) + " has no anchor. Put "
                    + PlainText.quoted("&" + alias) + " on a value that ends above this line.");
        }
        aliasedValues += value.size();
        if (aliasedValues > MAX_ALIASED_VALUES) {
            throw mistake("The aliases expand to more than the limit of " + MAX_ALIASED_VALUES + " values. Use fewer.");
        }
        return value;
    }

    private Node readContent(Location location, int depth) throws IOException {
        if (parser.hasToken(JsonToken.START_OBJECT)) {
            return readMap(location, depth);
        }
        if (parser.hasToken(JsonToken.START_ARRAY)) {
            return readList(location, depth);
        }
        return parser.hasToken(JsonToken.VALUE_NULL)
                ? Node.nothing(location)
                : Node.scalar(location, parser.getText(), parser.hasToken(JsonToken.VALUE_STRING));
    }

    private Node readList(Location location, int depth) throws IOException {
        List<Node> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(readValue(here(location.key()), depth + 1));
        }
        return Node.list(location, items);
    }

    private Node readMap(Location location, int depth) throws IOException {
        List<Node> values = new ArrayList<>();
        Map<String, Location> seen = new HashMap<>();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            Location key = here(parser.currentName());
            Location earlier = seen.put(Names.fold(key.key()), key);
            if (earlier != null) {
                throw mistake("The key " + PlainText.quoted(key.key()) + " is already set on line " + earlier.line()
                        + ". Remove one of them.");
            }
            parser.nextToken();
            values.add(readValue(key, depth + 1));
        }
        return Node.map(location, merged(values, new HashSet<>(seen.keySet())));
    }

    /** Puts the keys of the maps under a merge key in its place. The map's own keys win, and then those of earlier maps. */
    private static List<Node> merged(List<Node> values, Set<String> takenKeys) {
        List<Node> merged = new ArrayList<>();
        for (Node value : values) {
            if (value.key().equals(MERGE_KEY)) {
                value.asList().stream()
                        .flatMap(map -> map.asMap().values().stream())
                        .filter(inherited -> takenKeys.add(Names.fold(inherited.key())))
                        .forEach(merged::add);
            } else {
                merged.add(value);
            }
        }
        return merged;
    }

    private boolean isNothing() throws IOException {
        return parser.hasToken(JsonToken.VALUE_NULL) || parser.getText().isEmpty();
    }

    private Location here(String key) {
        return new Location(file, parser.currentTokenLocation().getLineNr(), key);
    }

    private InputException mistake(String problem) {
        return new InputException(problem).at(here("").position());
    }
}
