package plaza.loadgen.spec.template;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import plaza.engine.text.InputException;
import plaza.loadgen.api.Message;

/** Reads and writes JSON as the trees that a {@link Message} holds. */
public final class JsonTrees {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final ObjectReader READER =
            JSON.readerFor(Object.class).with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    private static final ObjectWriter WRITER = JSON.writer();

    private JsonTrees() {}

    /** Loads the library's classes, which would otherwise hold up the first clients and show in their times. */
    public static void warmUp() {
        parse(write(Map.of("key", List.of("text", 1, 1L, 0.5, true, new LinkedHashMap<>(), new ArrayList<>()))));
    }

    /** Empty if the text is not JSON, or is nested too deeply. */
    public static Optional<Message> parse(String text) {
        try {
            Object tree = READER.readValue(text);
            return Optional.of(Message.of(tree));
        } catch (JsonProcessingException notJson) {
            return Optional.empty();
        }
    }

    /** Bytes become a text in Base64. */
    public static String write(@Nullable Object tree) {
        try {
            return WRITER.writeValueAsString(tree);
        } catch (JsonProcessingException notPlain) {
            throw new InputException(
                    "A message cannot be written as JSON. Build it of maps, lists, texts, numbers and booleans.",
                    notPlain);
        }
    }
}
