package plaza.loadgen.client.protocol.colyseus.state;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.wire.WireException;

/** One of the server's classes. Its fields are added after it is made, because classes may refer to each other. */
final class ObjectType implements ValueType {
    /** An operation names its field in six bits. */
    static final int MAX_FIELDS = 64;

    /** A field's slot is its place among an object's numbers, or among its other values. */
    record Field(String name, ValueType type, int slot) {}

    private final Map<String, Field> byName = new HashMap<>();
    private Field[] fields = {};
    private int numberCount;

    ObjectType add(String name, ValueType type) {
        if (fields.length == MAX_FIELDS) {
            throw new WireException("a class has more than " + MAX_FIELDS + " fields");
        }
        Field field = new Field(name, type, type instanceof NumberType ? numberCount++ : otherCount());
        fields = Arrays.copyOf(fields, fields.length + 1);
        fields[fields.length - 1] = field;
        byName.put(name, field);
        return this;
    }

    @Nullable
    Field field(int index) {
        return index < fields.length ? fields[index] : null;
    }

    @Nullable
    Field field(String name) {
        return byName.get(name);
    }

    List<Field> fields() {
        return List.of(fields);
    }

    int numberCount() {
        return numberCount;
    }

    int otherCount() {
        return fields.length - numberCount;
    }
}
