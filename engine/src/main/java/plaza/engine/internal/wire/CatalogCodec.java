package plaza.engine.internal.wire;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.Catalog;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;

/** The catalog's bytes. */
public final class CatalogCodec {

    private static final List<Field.Kind> KINDS = List.of(Field.Kind.BOOLEAN, Field.Kind.INTEGER, Field.Kind.DECIMAL);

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
        if (axes.size() != 2 || pingHz == 0) {
            throw new IllegalArgumentException("it needs two axes and a ping rate");
        }
        EntityType[] entityTypes = new EntityType[in.varint(Schema.MAX_TYPES)];
        Arrays.setAll(entityTypes, i -> new EntityType(in.text(), readFields(in)));
        CommandType[] commands = new CommandType[in.varint(Schema.MAX_TYPES)];
        Arrays.setAll(commands, i -> new CommandType(in.text(), readFields(in)));
        Schema schema = Schema.of(name, new Space(axes.get(0), axes.get(1)), entityTypes)
                .withCommands(commands)
                .withTickRateHz(tickRateHz)
                .withCommandRateHz(commandRateHz);
        return new Catalog(schema, frameBytes, clientMessageBytes, pingHz);
    }

    private static void writeFields(ByteWriter out, List<Field> fields) {
        out.varint(fields.size());
        for (Field field : fields) {
            out.text(field.name())
                    .u8(KINDS.indexOf(field.kind()))
                    .f64(field.min())
                    .f64(field.max())
                    .f64(field.step());
        }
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
            case DECIMAL -> Field.decimal(name, min, max, step);
        };
    }
}
