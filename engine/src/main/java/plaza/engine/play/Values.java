package plaza.engine.play;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.Field;
import plaza.engine.client.Cursor;
import plaza.engine.client.Event;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.wire.FieldKinds;

/**
 * The values of an event, a command or an entity, by name. It may be kept. Reading a field that it lacks, or as another
 * kind than it is, throws an exception that says what there is.
 */
public sealed class Values permits Entity {
    private final String type;
    private final List<Field> declared;
    /** A 64-bit integer as it is, and any other number as the bits of its double. */
    private final long[] numbers;

    private final String[] texts;
    private boolean hasPrivateFields = true;

    Values(String type, List<Field> declared) {
        this.type = type;
        this.declared = declared;
        numbers = new long[declared.size()];
        texts = new String[declared.size()];
    }

    static Values of(Event event) {
        Values values = new Values(event.type().name(), event.type().fields());
        for (int i = 0; i < values.declared.size(); i++) {
            Field field = values.declared.get(i);
            switch (field.kind()) {
                case TEXT -> values.texts[i] = event.getText(field);
                case INT64 -> values.numbers[i] = event.getLong(field);
                case BOOLEAN, INTEGER, DECIMAL -> values.numbers[i] = Double.doubleToRawLongBits(event.get(field));
            }
        }
        return values;
    }

    /** A command that has been sent, with its numbers rounded as the server will have them. */
    static Values of(CommandType type, List<?> arguments) {
        Values values = new Values(type.name(), type.arguments());
        for (int i = 0; i < arguments.size(); i++) {
            Field field = values.declared.get(i);
            Object value = arguments.get(i) instanceof Boolean flag ? (flag ? 1 : 0) : arguments.get(i);
            switch (field.kind()) {
                case TEXT -> values.texts[i] = value.toString();
                case INT64 -> values.numbers[i] = ((Number) value).longValue();
                case BOOLEAN, INTEGER, DECIMAL ->
                    values.numbers[i] = Double.doubleToRawLongBits(
                            field.clamp(field.decode(field.encode(((Number) value).doubleValue()))));
            }
        }
        return values;
    }

    /** The name that the world declared its type with. */
    public final String type() {
        return type;
    }

    /** Whether it has this field and the client has been sent it. A private one is sent only to the entity's owner. */
    public final boolean has(String field) {
        int index = indexOf(field);
        return index >= 0 && isSent(index);
    }

    /** A number, or 1 and 0 for true and false. */
    public final double get(String field) {
        int index = require(field);
        FieldKinds.requireNumber(declared.get(index));
        return Double.longBitsToDouble(numbers[index]);
    }

    /** Whether a boolean is true, or a number is not 0. */
    public final boolean getBoolean(String field) {
        return get(field) != 0;
    }

    /** A 64-bit integer, or an integer with a range. */
    public final long getLong(String field) {
        int index = require(field);
        FieldKinds.requireWhole(declared.get(index));
        return declared.get(index).hasRange() ? (long) get(field) : numbers[index];
    }

    /** A text. A player may have written it. */
    public final String getText(String field) {
        int index = require(field);
        FieldKinds.requireText(declared.get(index));
        return texts[index];
    }

    @Override
    public String toString() {
        return IntStream.range(0, declared.size())
                .filter(this::isSent)
                .mapToObj(declared::get)
                .map(field -> field + "=" + textOf(field))
                .collect(Collectors.joining(", ", type + "{", "}"));
    }

    final void readFields(Cursor entity) {
        for (int i = 0; i < declared.size(); i++) {
            Field field = declared.get(i);
            if (field.isOwnerOnly()) {
                hasPrivateFields = entity.has(field);
            }
            if (isSent(i)) {
                switch (field.kind()) {
                    case TEXT -> texts[i] = entity.getText(field);
                    case INT64 -> numbers[i] = entity.getLong(field);
                    case BOOLEAN, INTEGER, DECIMAL -> numbers[i] = Double.doubleToRawLongBits(entity.get(field));
                }
            }
        }
    }

    private String textOf(Field field) {
        return switch (field.kind()) {
            case TEXT -> getText(field.name());
            case BOOLEAN -> Boolean.toString(getBoolean(field.name()));
            case INTEGER, INT64 -> Long.toString(getLong(field.name()));
            case DECIMAL -> Double.toString(get(field.name()));
        };
    }

    private boolean isSent(int index) {
        return hasPrivateFields || !declared.get(index).isOwnerOnly();
    }

    private int indexOf(String field) {
        for (int i = 0; i < declared.size(); i++) {
            if (declared.get(i).name().equals(field)) {
                return i;
            }
        }
        return -1;
    }

    private int require(String field) {
        int index = indexOf(field);
        if (index < 0) {
            throw Names.unknown(
                    type + " field", field, declared.stream().map(Field::name).toList());
        }
        if (!isSent(index)) {
            throw new IllegalArgumentException(
                    "Field " + field + " is sent only to the owner of a " + type + ". Check it with has().");
        }
        return index;
    }
}
