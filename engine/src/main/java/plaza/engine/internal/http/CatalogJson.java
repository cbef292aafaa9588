package plaza.engine.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.Catalog;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.wire.CatalogCodec;
import plaza.engine.internal.wire.Features;
import plaza.engine.internal.wire.Hello;
import plaza.engine.internal.wire.WireException;

/** The catalog as {@code /catalog} gives it. */
public final class CatalogJson {
    private CatalogJson() {}

    public static ObjectNode of(Catalog catalog) {
        Schema schema = catalog.schema();
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("protocol", Hello.VERSION)
                .put("features", Features.neededBy(schema))
                .put("name", schema.name())
                .put("tick_rate_hz", schema.tickRateHz())
                .put("ping_hz", catalog.pingHz())
                .put("command_rate_hz", schema.commandRateHz())
                .put("frame_bytes", catalog.frameBytes())
                .put("client_message_bytes", catalog.clientMessageBytes());
        addFields(
                json.putArray("position"),
                List.of(schema.space().x(), schema.space().y()));
        ArrayNode types = json.putArray("entity_types");
        schema.entityTypes()
                .forEach(type ->
                        addFields(types.addObject().put("name", type.name()).putArray("fields"), type.fields()));
        ArrayNode commands = json.putArray("commands");
        schema.commands()
                .forEach(type -> addFields(
                        commands.addObject()
                                .put("name", type.name())
                                .put("reliable", type.isReliable())
                                .putArray("arguments"),
                        type.arguments()));
        ArrayNode events = json.putArray("events");
        schema.events()
                .forEach(type ->
                        addFields(events.addObject().put("name", type.name()).putArray("fields"), type.fields()));
        return json.put("encoded", Base64.getEncoder().encodeToString(CatalogCodec.write(catalog)));
    }

    /** The catalog that a server's answer stands for, or null if that is no catalog. */
    public static @Nullable Catalog read(JsonNode json) {
        try {
            return CatalogCodec.read(
                            Base64.getDecoder().decode(json.path("encoded").asText()))
                    .catalog();
        } catch (IllegalArgumentException | WireException notACatalog) {
            return null;
        }
    }

    private static void addFields(ArrayNode array, List<Field> fields) {
        for (Field field : fields) {
            ObjectNode json = array.addObject().put("name", field.name()).put("kind", Names.of(field.kind()));
            if (field.hasRange()) {
                json.put("min", field.min())
                        .put("max", field.max())
                        .put("step", field.step())
                        .put("bits", field.bits());
            } else if (field.kind() == Field.Kind.TEXT) {
                json.put("max_bytes", field.maxBytes());
            }
            if (field.isOwnerOnly()) {
                json.put("owner_only", true);
            }
        }
    }
}
