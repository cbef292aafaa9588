package plaza.loadgen.capture.diff;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Space;
import plaza.engine.client.Cursor;
import plaza.engine.client.Mirror;
import plaza.engine.internal.capture.CaptureEvent;
import plaza.engine.internal.wire.RecordFormat;
import plaza.engine.rules.Keys;
import plaza.engine.rules.SetDigest;
import plaza.loadgen.capture.FrameEvents;
import plaza.loadgen.capture.FrameRecords;
import plaza.loadgen.capture.ValueText;

/** A decoded mirror, frame or event: each entity's fields by its index, and a frame's header or an event's values. */
record DecodedStep(SortedMap<Integer, Map<String, Object>> entities, Map<String, Object> header) {
    static final String PRESENT = "present";
    static final String TYPE = "type";
    private static final String GENERATION = "generation";

    /** A value that is decoded only if it may differ, since exact decimals would be most of a small diff's work. */
    private record Code(Field field, long code) {}

    static DecodedStep blank() {
        return new DecodedStep(new TreeMap<>(), new LinkedHashMap<>());
    }

    static DecodedStep of(Mirror mirror, Space space) {
        DecodedStep decoded = blank();
        for (Cursor entity = mirror.cursor(); entity.next(); ) {
            Map<String, Object> fields = new LinkedHashMap<>();
            fields.put(PRESENT, true);
            fields.put(GENERATION, Keys.generation(entity.key()));
            fields.put(TYPE, entity.type().name());
            fields.put("x", new Code(space.x(), space.x().encode(entity.x())));
            fields.put("y", new Code(space.y(), space.y().encode(entity.y())));
            for (Field field : entity.type().fields()) {
                if (entity.has(field)) {
                    fields.put(ValueText.nameOf(field), valueOf(entity, field));
                }
            }
            decoded.entities.put(Keys.index(entity.key()), fields);
        }
        return decoded;
    }

    static DecodedStep of(CaptureEvent frame, @Nullable RecordFormat format) {
        DecodedStep decoded = blank();
        if (format != null) {
            FrameRecords records = new FrameRecords(frame, format);
            decoded.header.putAll(records.describeHeader());
            while (records.next()) {
                Map<String, Object> fields =
                        decoded.entities.computeIfAbsent(records.entity(), index -> new LinkedHashMap<>());
                fields.merge("record", FrameRecords.KINDS.get(records.kind()), (first, next) -> first + "+" + next);
                records.describe(fields);
            }
            for (FrameEvents events =
                            new FrameEvents(records.header(), format.catalog().schema());
                    events.next(); ) {
                String prefix = "event." + events.number() + ".";
                decoded.header.put(prefix + "tick", events.tick());
                events.describe().forEach((name, value) -> decoded.header.put(prefix + name, value));
            }
        }
        return decoded;
    }

    static DecodedStep of(FrameEvents event) {
        DecodedStep decoded = blank();
        decoded.header.put(PRESENT, true);
        decoded.header.putAll(event.describe());
        return decoded;
    }

    static @Nullable Object decode(@Nullable Object value) {
        return value instanceof Code coded ? ValueText.of(coded.field, coded.code) : value;
    }

    static boolean areSame(@Nullable Object one, @Nullable Object other) {
        if (one instanceof Code a && other instanceof Code b && a.field.equals(b.field)) {
            return a.code == b.code;
        }
        return (one == null) == (other == null) && ValueText.text(decode(one)).equals(ValueText.text(decode(other)));
    }

    /** A hash of values as text, in any order. */
    static long hashOf(Map<String, Object> values) {
        long sum = 0;
        for (Map.Entry<String, Object> value : values.entrySet()) {
            sum += Encodings.add(Encodings.add(0, value.getKey()), ValueText.text(decode(value.getValue())));
        }
        return sum;
    }

    /** The same entities without their generations. Their indexes remain, to name them by. */
    DecodedStep withoutKeys() {
        DecodedStep stripped = blank();
        entities.forEach((index, fields) -> stripped.entities.put(index, new LinkedHashMap<>(fields)));
        stripped.entities.values().forEach(fields -> fields.remove(GENERATION));
        return stripped;
    }

    /** A hash of the entities' values. It is 0 if there are none, as is the next. */
    long hash() {
        return entities.entrySet().stream()
                .mapToLong(entity -> SetDigest.mix(entity.getKey() + hashOf(entity.getValue())))
                .sum();
    }

    long hashWithoutKeys() {
        return withoutKeys().entities.values().stream()
                .mapToLong(fields -> SetDigest.mix(hashOf(fields)))
                .sum();
    }

    private static Object valueOf(Cursor entity, Field field) {
        return switch (field.kind()) {
            case TEXT -> entity.getText(field);
            case INT64 -> new Code(field, entity.getLong(field));
            case BOOLEAN, INTEGER, DECIMAL -> new Code(field, field.encode(entity.get(field)));
        };
    }
}
