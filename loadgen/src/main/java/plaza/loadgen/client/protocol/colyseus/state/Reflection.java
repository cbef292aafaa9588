package plaza.loadgen.client.protocol.colyseus.state;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.WireException;
import plaza.loadgen.client.protocol.colyseus.state.NumberType.Plain;

/** A server's description of its classes, which is itself a state, of classes that every client knows. */
final class Reflection {
    static final int MAX_CLASSES = 1024;

    /** Classes that extend one another in a longer chain, or in a circle, are refused. */
    static final int MAX_ANCESTORS = 32;

    private static final StateSchema OWN_SCHEMA = ownSchema();

    private final StateObject root;
    private final Map<Integer, StateObject> descriptions = new HashMap<>();
    private final Map<Integer, ObjectType> types = new HashMap<>();

    Reflection(byte[] bytes) {
        StateMirror mirror = new StateMirror(OWN_SCHEMA, StateMirror.Listener.NONE);
        boolean isWhole = mirror.apply(bytes, 0, bytes.length);
        root = mirror.root();
        List<StateObject> classes = objectsIn(root, "types");
        // Before 0.16, a class has its fields where it now has its parent.
        if (!classes.isEmpty() && classes.stream().allMatch(type -> type.child("fields") == null)) {
            throw Versions.refusalOf("0.15");
        }
        if (!isWhole) {
            throw new WireException(
                    Close.PROTOCOL_ERROR,
                    "the server describes its state as no Colyseus from " + Versions.RANGE + " does");
        }
        if (classes.size() > MAX_CLASSES) {
            throw new WireException(Close.TOO_LARGE, "the room's state has more than " + MAX_CLASSES + " classes");
        }
        for (StateObject description : classes) {
            int id = (int) description.number("id");
            descriptions.put(id, description);
            types.put(id, new ObjectType());
        }
    }

    StateSchema toSchema(Dialect dialect) {
        types.forEach((id, type) -> addFields(type, id, 0));
        // A server leaves out a root type of 0, and NaN becomes 0 as an int.
        return new StateSchema(dialect, described(types, (int) root.number("rootType")), types);
    }

    private void addFields(ObjectType type, int classId, int depth) {
        if (depth > MAX_ANCESTORS) {
            throw new WireException("a class has more than " + MAX_ANCESTORS + " ancestors");
        }
        StateObject description = described(descriptions, classId);
        if (description.child("extendsId") instanceof Long parentId && descriptions.containsKey(parentId.intValue())) {
            addFields(type, parentId.intValue(), depth + 1);
        }
        for (StateObject field : objectsIn(description, "fields")) {
            type.add(text(field, "name"), typeOf(field));
        }
    }

    private ValueType typeOf(StateObject field) {
        if (field.child("quantized") instanceof StateObject range) {
            return NumberType.Quantized.of(
                    range.number("min"), range.number("max"), (int) range.number("bits"), range.number("mode") == 1);
        }
        String name = text(field, "type");
        if (!(field.child("referencedType") instanceof Long classId)) {
            return primitive(name, field);
        }
        if (name.equals("ref")) {
            return described(types, classId.intValue());
        }
        // Before 0.18, a collection of primitives is named like "array:string".
        int colon = name.indexOf(':');
        String itemName = colon < 0 ? text(field, "childPrimitive") : name.substring(colon + 1);
        return new CollectionType(
                named(Arrays.stream(CollectionType.Kind.values()), colon < 0 ? name : name.substring(0, colon), field),
                text(field, "name"),
                classId < 0 ? primitive(itemName, field) : described(types, classId.intValue()));
    }

    private static ValueType primitive(String name, StateObject field) {
        return named(
                Stream.<ValueType>concat(Arrays.stream(Plain.values()), Arrays.stream(BoxedType.values())),
                name,
                field);
    }

    private static <T> T named(Stream<T> constants, String name, StateObject field) {
        return constants
                .filter(constant -> constant.toString().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(
                        () -> new WireException("the field '%s' has the custom type '%s', which plaza cannot decode"
                                .formatted(text(field, "name"), name)));
    }

    private static <T> T described(Map<Integer, T> byId, int classId) {
        T found = byId.get(classId);
        if (found == null) {
            throw new WireException("the server does not describe its class " + classId);
        }
        return found;
    }

    private static String text(StateObject object, String field) {
        return object.child(field) instanceof String text ? text : "";
    }

    private static List<StateObject> objectsIn(StateObject object, String field) {
        return object.child(field) instanceof StateCollection array
                ? array.items.stream().map(StateObject.class::cast).toList()
                : List.of();
    }

    /** As 0.18 has it. Earlier versions lack the last two fields of a field. */
    private static StateSchema ownSchema() {
        ObjectType range = new ObjectType()
                .add("min", Plain.FLOAT64)
                .add("max", Plain.FLOAT64)
                .add("bits", Plain.UINT8)
                .add("mode", Plain.UINT8);
        ObjectType field = new ObjectType()
                .add("name", BoxedType.STRING)
                .add("type", BoxedType.STRING)
                .add("referencedType", Plain.NUMBER)
                .add("childPrimitive", BoxedType.STRING)
                .add("quantized", range);
        ObjectType type = new ObjectType()
                .add("id", Plain.NUMBER)
                .add("extendsId", Plain.NUMBER)
                .add("fields", new CollectionType(CollectionType.Kind.ARRAY, "fields", field));
        ObjectType reflection = new ObjectType()
                .add("types", new CollectionType(CollectionType.Kind.ARRAY, "types", type))
                .add("rootType", Plain.NUMBER);
        return new StateSchema(Dialect.BEFORE_0_18, reflection, Map.of());
    }
}
