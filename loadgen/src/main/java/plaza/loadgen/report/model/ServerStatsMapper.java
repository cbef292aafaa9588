package plaza.loadgen.report.model;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.InjectableValues;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;

/** Maps the JSON of any release's {@code /stats} to {@link ServerStats}. */
final class ServerStatsMapper {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .withConfigOverride(
                    Map.class, maps -> maps.setSetterInfo(JsonSetter.Value.construct(Nulls.AS_EMPTY, Nulls.SKIP)))
            .addModule(new SimpleModule()
                    .addDeserializer(OptionalDouble.class, fromTree(ServerStatsMapper::figure))
                    .addDeserializer(
                            ServerHistogram.class,
                            fromTree(
                                    json -> new ServerHistogram(json.path("hdr").asText()))))
            .build();

    private ServerStatsMapper() {}

    static ServerStats read(String target, ObjectNode json) {
        try {
            return MAPPER.readerFor(ServerStats.class)
                    .with(new InjectableValues.Std()
                            .addValue(String.class, target)
                            .addValue(ObjectNode.class, json.deepCopy()))
                    .readValue(json);
        } catch (IOException e) {
            String key = e instanceof JsonMappingException misfit
                    ? misfit.getPath().get(0).getFieldName()
                    : "";
            throw new InputException("A server's " + PlainText.quoted(key) + " is not as plaza writes it.", e);
        }
    }

    private static OptionalDouble figure(JsonNode json) {
        return json.isNumber() && Double.isFinite(json.doubleValue())
                ? OptionalDouble.of(json.doubleValue())
                : OptionalDouble.empty();
    }

    /** For a type that has a value of its own for what is null or missing. */
    private static <T> JsonDeserializer<T> fromTree(Function<JsonNode, T> read) {
        return new JsonDeserializer<>() {
            @Override
            public T deserialize(JsonParser parser, DeserializationContext context) throws IOException {
                return read.apply(context.readTree(parser));
            }

            @Override
            public T getNullValue(DeserializationContext context) {
                return read.apply(MissingNode.getInstance());
            }
        };
    }
}
