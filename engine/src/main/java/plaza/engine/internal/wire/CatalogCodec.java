package plaza.engine.internal.wire;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.Catalog;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.EventType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;

/**
 * The catalog's bytes. What {@link Features#EXTENDED} adds comes at the end, so that a client without it can read the
 * rest, connect, and be told why it is refused.
 */
public final class CatalogCodec {

    private static final List<Field.Kind> KINDS = List.of(Field.Kind.BOOLEAN, Field.Kind.INTEGER, Field.Kind.DECIMAL);

    // A field's traits.
    private static final int OWNER_ONLY = 1;
    private static final int INT64 = 2;
    private static final int TEXT = 4;

    /** Thousands of clients of one server get the same bytes; one shared format keeps its tables in the cache. */
    private static volatile Map.@Nullable Entry<byte[], RecordFormat> lastRead;

    private CatalogCodec() {}

    public static byte[] write(Catalog catalog) {
        Schema schema = catalog.schema();
        ByteWriter out = new ByteWriter()
                .text(schema.name())
                .varint(schema.tickRateHz())
                .varint(schema.commandRateHz())
                .varint(catalog.pingHz())
                .varint(catalog.frameBytes())
                .varint(catalog.clientMessageBytes());
        writeFields(out, List.of(schema.space().x(), schema.space().y()));
        out.varint(schema.entityTypes().size());
        schema.entityTypes().forEach(type -> writeFields(out.text(type.name()), type.fields()));
        out.varint(schema.commands().size());
        schema.commands().forEach(type -> writeFields(out.text(type.name()), type.arguments()));
        if (Features.neededBy(schema) != Features.NONE) {
            writeExtension(out, schema);
        }
        return out.toArray();
    }

    public static RecordFormat read(byte[] bytes) {
        Map.Entry<byte[], RecordFormat> last = lastRead;
        if (last == null || !Arrays.equals(last.getKey(), bytes)) {
            try {
                last = Map.entry(bytes, new RecordFormat(readCatalog(new ByteReader().wrap(bytes))));
            } catch (IllegalArgumentException e) {
                throw new WireException("the catalog is not valid: " + e.getMessage());
            }
            lastRead = last;
        }
        return last.getValue();
    }

    private static Catalog readCatalog(ByteReader in) {
        String name = in.text();
        int tickRateHz = in.varint(Integer.MAX_VALUE);
        int commandRateHz = in.varint(Integer.MAX_VALUE);
        int pingHz = in.varint(1000);
        int frameBytes = in.varint(Catalog.MAX_FRAME_BYTES);
        int clientMessageBytes = in.varint(Integer.MAX_VALUE);
        List<Field> axes = readFields(in);
        if (axes.size() != 2 || pingHz == 0 || frameBytes == 0) {
            throw new IllegalArgumentException("it needs two axes, a ping rate and a frame size");
        }
        EntityType[] entityTypes = new EntityType[in.varint(Schema.MAX_TYPES)];
        Arrays.setAll(entityTypes, i -> new EntityType(in.text(), readFields(in)));
        CommandType[] commands = new CommandType[in.varint(Schema.MAX_TYPES)];
        Arrays.setAll(commands, i -> new CommandType(in.text(), readFields(in)));
        EventType[] events = {};
        if ((Features.read(in) & Features.EXTENDED) != 0) {
            Arrays.setAll(
                    entityTypes, i -> new EntityType(entityTypes[i].name(), readTraits(in, entityTypes[i].fields())));
            Arrays.setAll(
                    commands,
                    i -> new CommandType(commands[i].name(), readTraits(in, commands[i].arguments()), in.u8() != 0));
            events = new EventType[in.varint(Schema.MAX_TYPES)];
            Arrays.setAll(
                    events,
                    i -> EventType.of(in.text(), readTraits(in, readFields(in)).toArray(Field[]::new)));
        }
        Schema schema = Schema.of(name, new Space(axes.get(0), axes.get(1)), entityTypes)
                .withCommands(commands)
                .withEvents(events)
                .withTickRateHz(tickRateHz)
                .withCommandRateHz(commandRateHz);
        return new Catalog(schema, frameBytes, clientMessageBytes, pingHz);
    }

    private static void writeExtension(ByteWriter out, Schema schema) {
        out.varint(Features.neededBy(schema));
        schema.entityTypes().forEach(type -> writeTraits(out, type.fields()));
        schema.commands().forEach(type -> writeTraits(out, type.arguments()).u8(type.isReliable() ? 1 : 0));
        out.varint(schema.events().size());
        for (EventType type : schema.events()) {
            writeFields(out.text(type.name()), type.fields());
            writeTraits(out, type.fields());
        }
    }

    /** A text or a 64-bit integer is listed as an integer, and its traits say what it is. */
    private static void writeFields(ByteWriter out, List<Field> fields) {
        out.varint(fields.size());
        for (Field field : fields) {
            Field listed = field.hasRange()
                    ? field
                    : Field.integer(field.name(), 0, field.kind() == Field.Kind.TEXT ? (long) field.max() : 0);
            out.text(listed.name())
                    .u8(KINDS.indexOf(listed.kind()))
                    .f64(listed.min())
                    .f64(listed.max())
                    .f64(listed.step());
        }
    }

    private static ByteWriter writeTraits(ByteWriter out, List<Field> fields) {
        for (Field field : fields) {
            out.u8((field.isOwnerOnly() ? OWNER_ONLY : 0)
                    | (field.kind() == Field.Kind.INT64 ? INT64 : 0)
                    | (field.kind() == Field.Kind.TEXT ? TEXT : 0));
        }
        return out;
    }

    private static List<Field> readTraits(ByteReader in, List<Field> listed) {
        return listed.stream().map(field -> withTraits(field, in.u8())).toList();
    }

    private static Field withTraits(Field listed, int traits) {
        Field field = switch (traits & ~OWNER_ONLY) {
            case 0 -> listed;
            case INT64 -> Field.int64(listed.name());
            case TEXT -> Field.text(listed.name(), (int) listed.max());
            default -> throw new IllegalArgumentException("field " + listed + " is of an unknown kind");
        };
        return (traits & OWNER_ONLY) != 0 ? field.ownerOnly() : field;
    }

    private static List<Field> readFields(ByteReader in) {
        Field[] fields = new Field[in.varint(CommandType.MAX_ARGUMENTS)];
        Arrays.setAll(fields, i -> readField(in));
        return List.of(fields);
    }

    private static Field readField(ByteReader in) {
        String name = in.text();
        Field.Kind kind = KINDS.get(in.varint(KINDS.size() - 1));
        double min = in.f64();
        double max = in.f64();
        double step = in.f64();
        return switch (kind) {
            case BOOLEAN -> Field.bool(name);
            case INTEGER -> Field.integer(name, (long) min, (long) max);
            default -> Field.decimal(name, min, max, step);
        };
    }
}
