package plaza.engine.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.Field;

/** Writes the values of a command or an event, and holds those that it read last. */
public final class ValueList {
    private List<Field> fields = List.of();
    private long[] codes = {};
    private String[] texts = {};

    static int maxBytes(List<Field> fields) {
        return fields.stream()
                .mapToInt(field -> switch (field.kind()) {
                    case TEXT -> Utf8.maxBytes(field);
                    case INT64 -> Long.BYTES;
                    case BOOLEAN, INTEGER, DECIMAL -> (field.bits() + 6) / 7;
                })
                .sum();
    }

    /** Writes an application's values for what has this name, and says how many had to be clamped or cut. */
    public static int write(ByteWriter out, String name, List<Field> fields, List<?> values) {
        if (values.size() != fields.size()) {
            throw new IllegalArgumentException(
                    "%s takes a value for each of %s, and was given %s.".formatted(name, fields, values.size()));
        }
        int misfits = 0;
        for (int i = 0; i < fields.size(); i++) {
            misfits += write(out, fields.get(i), values.get(i)) ? 0 : 1;
        }
        return misfits;
    }

    public void read(ByteReader in, String name, List<Field> declared) {
        fields = declared;
        if (codes.length < fields.size()) {
            codes = new long[fields.size()];
            texts = new String[fields.size()];
        }
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            if (field.hasRange()) {
                codes[i] = in.varint();
                if (codes[i] > field.maxCode()) {
                    throw new WireException("argument " + field + " of " + name + " is out of range");
                }
            } else if (field.kind() == Field.Kind.INT64) {
                codes[i] = in.u64();
            } else {
                texts[i] = in.utf8(Utf8.readLength(in, field));
            }
        }
    }

    public double get(int index) {
        Field field = fields.get(index);
        FieldKinds.requireNumber(field);
        return field.clamp(field.decode(codes[index]));
    }

    public long getLong(int index) {
        FieldKinds.requireWhole(fields.get(index));
        return fields.get(index).hasRange() ? (long) get(index) : codes[index];
    }

    public String getText(int index) {
        FieldKinds.requireText(fields.get(index));
        return texts[index];
    }

    /** Each value as a {@link Double}, a {@link Long} or a {@link String}. */
    public List<Object> toList() {
        return IntStream.range(0, fields.size())
                .<Object>mapToObj(i -> switch (fields.get(i).kind()) {
                    case TEXT -> texts[i];
                    case INT64 -> codes[i];
                    case BOOLEAN, INTEGER, DECIMAL -> get(i);
                })
                .toList();
    }

    /** Says whether the value fitted as it was. */
    private static boolean write(ByteWriter out, Field field, @Nullable Object value) {
        if (field.kind() == Field.Kind.TEXT && value instanceof CharSequence text) {
            byte[] whole = text.toString().getBytes(UTF_8);
            out.blob(Utf8.cut(whole, field));
            return whole.length <= field.maxBytes();
        }
        if (field.kind() == Field.Kind.INT64 && (value instanceof Long || value instanceof Integer)) {
            out.u64(((Number) value).longValue());
            return true;
        }
        if (field.hasRange() && value instanceof Boolean flag) {
            return write(out, field, flag ? 1 : 0);
        }
        if (field.hasRange() && value instanceof Number number) {
            if (Double.isNaN(number.doubleValue())) {
                throw new IllegalArgumentException("Field " + field + " was given NaN.");
            }
            out.varint(field.encode(number.doubleValue()));
            return field.clamp(number.doubleValue()) == number.doubleValue();
        }
        throw FieldKinds.mismatch(field);
    }
}
