package plaza.loadgen.report.json;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.cfg.MutableConfigOverride;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.type.LogicalType;
import java.io.IOException;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/**
 * Maps records to JSON and back, with their components in snake case. A component must be there unless it is a list, a
 * boxed {@code Double} or {@code Integer}, or says otherwise. Keys that are not known are passed over. Documents are
 * printed in ASCII, so that they are the same bytes on every platform and safe on any terminal.
 */
public final class Json {
    /** Ten times what a report with the most cohorts and intervals has; it bounds the memory that a tree takes. */
    static final long MAX_TOKENS = 2_000_000;

    static final int MAX_DEPTH = 32;

    private static final ObjectMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxTokenCount(MAX_TOKENS)
                            .maxNestingDepth(MAX_DEPTH)
                            .build())
                    .build())
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS, DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES, DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .visibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NONE)
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .withCoercionConfig(
                    LogicalType.Textual,
                    text -> text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
            .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
            .withConfigOverride(List.class, ifAbsent(Nulls.AS_EMPTY))
            .withConfigOverride(OptionalDouble.class, ifAbsent(Nulls.SET))
            .withConfigOverride(Double.class, ifAbsent(Nulls.SET))
            .withConfigOverride(Integer.class, ifAbsent(Nulls.SET))
            .addModule(ReportModule.create())
            .build();

    private static final DefaultPrettyPrinter LAYOUT = new DefaultPrettyPrinter(Separators.createDefaultInstance()
                    .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                    .withObjectEmptySeparator("")
                    .withArrayEmptySeparator(""))
            .withObjectIndenter(new DefaultIndenter("  ", "\n"));

    private Json() {}

    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    /** A record, or anything else that a report holds, as a tree. */
    public static JsonNode tree(Object value) {
        return MAPPER.valueToTree(value);
    }

    /** Puts a figure, or null for one that is missing. */
    public static void put(ObjectNode object, String key, OptionalDouble value) {
        object.put(key, ReportModule.orNull(value));
    }

    /** The document, indented, with a final line feed. */
    public static String print(Object document) {
        try {
            return MAPPER.writer(LAYOUT).writeValueAsString(document) + "\n";
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("A document can always be written.", e);
        }
    }

    static JsonNode parse(String text) throws JsonProcessingException {
        return MAPPER.readTree(text);
    }

    /** Maps the tree that is at {@code path} in its document, or throws an {@link InputException} that names the damage. */
    static <T> T read(String path, JsonNode tree, Class<T> type) {
        try {
            return MAPPER.readerFor(type).readValue(tree);
        } catch (JsonMappingException failure) {
            throw DamagedValueException.explain(path, failure);
        } catch (IOException | DamagedValueException failure) {
            throw DamagedValueException.explain(path, new JsonMappingException(null, "", failure));
        }
    }

    private static Consumer<MutableConfigOverride> ifAbsent(Nulls rule) {
        return override -> override.setSetterInfo(JsonSetter.Value.construct(rule, Nulls.FAIL));
    }
}
