package plaza.loadgen.spec.document;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;

/** Turns a parser's tokens into nodes that remember their lines. */
final class TreeBuilder {
    /** The deepest real document, a scenario's command arguments, has fewer than ten levels. */
    private static final int MAX_DEPTH = 32;

    private final JsonParser parser;
    private final Path file;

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
        // Jackson hands over an alias as its name, which would pass for an ordinary value.
        if (parser instanceof YAMLParser yaml && yaml.isCurrentAlias()) {
            throw mistake("YAML aliases are not supported. Write the value out in full.");
        }
        if (parser.hasToken(JsonToken.START_OBJECT)) {
            return readMap(location, depth);
        }
        if (parser.hasToken(JsonToken.START_ARRAY)) {
            return readList(location, depth);
        }
        return isNothing() ? Node.nothing(location) : Node.scalar(location, parser.getText());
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
        return Node.map(location, values);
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
