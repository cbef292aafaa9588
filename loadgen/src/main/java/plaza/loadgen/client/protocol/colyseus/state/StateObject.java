package plaza.loadgen.client.protocol.colyseus.state;

import java.util.Arrays;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import plaza.loadgen.client.protocol.colyseus.state.ObjectType.Field;

/** An instance of one of the server's classes. It is an entity while it is an item of a collection. */
public final class StateObject extends StateNode {
    private static final Object[] NO_VALUES = {};

    final ObjectType type;

    /** How many times it is an item of a collection. */
    int membershipCount;

    /** Whether it was an entity at the end of the last patch. */
    boolean isEntity;

    /** The name of the field whose collection took it last. */
    String collectionName = "";

    /** NaN where the server has sent no value. */
    private final double[] numbers;

    private final @Nullable Object[] others;

    StateObject(int id, ObjectType type) {
        super(id);
        this.type = type;
        numbers = new double[type.numberCount()];
        others = type.otherCount() == 0 ? NO_VALUES : new Object[type.otherCount()];
        Arrays.fill(numbers, Double.NaN);
    }

    @Override
    public @Nullable Object child(String name) {
        Field field = type.field(name);
        return field == null ? null : valueOf(field);
    }

    public String collectionName() {
        return collectionName;
    }

    /** Its fields as maps, lists and values. It copies nothing, and so always has the latest ones. */
    public Map<String, Object> tree() {
        return new TreePlace(this, null).asMap();
    }

    /** The value of a number or boolean field, or NaN if it has none. */
    public double number(String name) {
        Field field = type.field(name);
        return field != null && field.type() instanceof NumberType ? numbers[field.slot()] : Double.NaN;
    }

    /** Reads the start of its numbers, so that they are in the cache. */
    int touch() {
        return numbers.length;
    }

    @Override
    void forEachChild(BiConsumer<String, Object> action) {
        for (Field field : type.fields()) {
            Object value = valueOf(field);
            if (value != null) {
                action.accept(field.name(), value);
            }
        }
    }

    private @Nullable Object valueOf(Field field) {
        if (field.type() instanceof NumberType number) {
            return Double.isNaN(numbers[field.slot()]) ? null : number.box(numbers[field.slot()]);
        }
        return others[field.slot()];
    }

    @Override
    boolean applySection(PatchDecoder patch) {
        SchemaReader in = patch.in;
        while (patch.hasOperation()) {
            int header = in.u8();
            int operation = header & (Operation.ADD | Operation.DELETE);
            Field field = type.field(header - operation);
            if (field == null) {
                return false;
            }
            // The exact class is tested first: it is the usual one, and far cheaper to test than an interface.
            if (field.type() instanceof NumberType.Plain plain && operation != Operation.DELETE) {
                numbers[field.slot()] = plain.read(in);
            } else if (!apply(operation, field, patch)) {
                return false;
            }
        }
        return true;
    }

    private boolean apply(int operation, Field field, PatchDecoder patch) {
        if (field.type() instanceof NumberType number) {
            numbers[field.slot()] = operation == Operation.DELETE ? Double.NaN : number.read(patch.in);
            return true;
        }
        Object value = null;
        if (operation != Operation.DELETE) {
            value = patch.readValue(field.type(), operation, this);
            if (value == null) {
                return false;
            }
        }
        patch.graph.hold(value, this);
        patch.graph.drop(others[field.slot()], this);
        others[field.slot()] = value;
        return true;
    }

    @Override
    void clear(NodeGraph graph) {
        for (int slot = 0; slot < others.length; slot++) {
            graph.drop(others[slot], this);
            others[slot] = null;
        }
    }

    @Override
    long heapBytes() {
        return OVERHEAD_BYTES + (long) Double.BYTES * (numbers.length + others.length);
    }
}
