package plaza.loadgen.capture.diff;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Space;
import plaza.engine.client.Mirror;
import plaza.engine.internal.capture.CaptureEvent;
import plaza.engine.internal.wire.RecordFormat;
import plaza.engine.rules.Keys;
import plaza.engine.rules.SetDigest;
import plaza.loadgen.capture.FrameRecords;
import plaza.loadgen.capture.ValueText;

/** A decoded mirror or frame: each entity's fields by its index, and a frame's header. */
record DecodedStep(SortedMap<Integer, Map<String, Object>> entities, Map<String, Object> header) {
    /** Where two steps differ. The entity is null for a part of a frame's header, and a value is null if it is absent. */
    record Detail(
            @Nullable Integer entity,
            String field,
            @Nullable Object a,
            @Nullable Object b) {}

    /** A value that is decoded only if it may differ, since exact decimals would be most of a small diff's work. */
    private record Code(Field field, long code) {
        static boolean areSame(@Nullable Object one, @Nullable Object other) {
            return one instanceof Code a && other instanceof Code b && a.code == b.code && a.field.equals(b.field);
        }

        static @Nullable Object decode(@Nullable Object value) {
            return value instanceof Code coded ? ValueText.of(coded.field, coded.code) : value;
        }
    }

    static DecodedStep blank() {
        return new DecodedStep(new TreeMap<>(), new LinkedHashMap<>());
    }

    static DecodedStep of(Mirror mirror, Space space) {
        DecodedStep decoded = blank();
        for (long key : mirror.keys()) {
            Map<String, Object> fields = new LinkedHashMap<>();
            fields.put("present", true);
            fields.put("generation", Keys.generation(key));
            fields.put("type", mirror.type(key).name());
            fields.put("x", new Code(space.x(), space.x().encode(mirror.x(key))));
            fields.put("y", new Code(space.y(), space.y().encode(mirror.y(key))));
            for (Field field : mirror.type(key).fields()) {
                fields.put(ValueText.nameOf(field), new Code(field, field.encode(mirror.get(key, field))));
            }
            decoded.entities.put(Keys.index(key), fields);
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
        }
        return decoded;
    }

    /** A hash of the entities' values as text, in any order. It is 0 if there are none. */
    long hash() {
        long sum = 0;
        for (Map.Entry<Integer, Map<String, Object>> entity : entities.entrySet()) {
            for (Map.Entry<String, Object> field : entity.getValue().entrySet()) {
                long named = Encodings.add(SetDigest.mix(entity.getKey()), field.getKey());
                sum += Encodings.add(named, ValueText.text(Code.decode(field.getValue())));
            }
        }
        return sum;
    }

    /** Entities come before the header, whose digests only repeat that some entity differs. */
    Detail firstDifference(DecodedStep other) {
        Object tick = header.get("tick");
        if (!Objects.equals(tick, other.header.get("tick"))) {
            return new Detail(null, "frame_tick", tick, other.header.get("tick"));
        }
        Set<Integer> indexes = new TreeSet<>(entities.keySet());
        indexes.addAll(other.entities.keySet());
        Map<String, Object> absent = header.isEmpty() ? Map.of("present", false) : Map.of();
        for (Integer index : indexes) {
            Detail detail =
                    compare(index, entities.getOrDefault(index, absent), other.entities.getOrDefault(index, absent));
            if (detail != null) {
                return detail;
            }
        }
        Detail detail = compare(null, header, other.header);
        return detail != null ? detail : new Detail(null, "encoding", null, null);
    }

    private static @Nullable Detail compare(@Nullable Integer entity, Map<String, Object> a, Map<String, Object> b) {
        Set<String> names = new LinkedHashSet<>(a.keySet());
        names.addAll(b.keySet());
        for (String name : names) {
            if (!Code.areSame(a.get(name), b.get(name))) {
                Detail detail = new Detail(entity, name, Code.decode(a.get(name)), Code.decode(b.get(name)));
                if (!ValueText.text(detail.a()).equals(ValueText.text(detail.b()))) {
                    return detail;
                }
            }
        }
        return null;
    }
}
