package plaza.loadgen.spec.document;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;

/** Reads a YAML or JSON file, whatever its name. */
public final class Documents {
    /** A thousand times a large scenario. */
    private static final int MAX_BYTES = 1 << 20;

    private Documents() {}

    /** The top of the file's tree. An empty file reads as an empty map or list. */
    public static Node read(Path file) {
        // Text pasted from a web page has no-break spaces, which YAML would take for part of a key.
        return parse(TextFiles.read(file, MAX_BYTES).replace('\u00A0', ' '), file);
    }

    /** The top of the text's tree, with {@code file} as the location that errors name. */
    public static Node parse(String text, Path file) {
        // JSON has a parser of its own because YAML forbids the tabs that indent much of it, and has other comments.
        try {
            return parse(lenientJson(), text, file);
        } catch (JsonProcessingException notJson) {
            try {
                return parse(new YamlWithAnchors(), text, file);
            } catch (JsonProcessingException notYaml) {
                boolean beganAsJson = notJson.getProcessor() instanceof JsonParser json
                        && !json.getParsingContext().inRoot();
                throw beganAsJson ? syntaxError(notJson, "JSON", file) : syntaxError(notYaml, "YAML", file);
            }
        }
    }

    private static JsonFactory lenientJson() {
        return JsonFactory.builder()
                .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
                .build();
    }

    private static Node parse(JsonFactory format, String text, Path file) throws JsonProcessingException {
        try (JsonParser parser = format.createParser(text)) {
            return new TreeBuilder(parser, file).readDocument();
        } catch (JsonProcessingException malformed) {
            throw malformed;
        } catch (IOException impossibleInMemory) {
            throw new UncheckedIOException(impossibleInMemory);
        }
    }

    private static InputException syntaxError(JsonProcessingException malformed, String format, Path file) {
        JsonLocation location = malformed.getLocation();
        int line = location == null ? 1 : Math.max(1, location.getLineNr());
        String problem = malformed.getOriginalMessage().lines().findFirst().orElse("");
        if (malformed.getCause() instanceof MarkedYAMLException yaml && yaml.getProblemMark() != null) {
            line = yaml.getProblemMark().getLine() + 1;
            problem = yaml.getProblem();
        }
        // Jackson ends some messages with a description of its own input buffer.
        problem = problem.replaceFirst(" \\((start marker|for \\w+ starting) at .*", "");
        return new InputException("This is not valid " + format + ": " + PlainText.of(problem), malformed)
                .at(new Location(file, line, "").position());
    }
}
