package plaza.loadgen.client.protocol.colyseus.state;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The classes of a room's state. It never changes, so any number of clients and threads can share it. */
public final class StateSchema {
    private final Dialect dialect;
    private final ObjectType root;
    private final Map<Integer, ObjectType> typesById;
    private final List<String> entityTypes;

    StateSchema(Dialect dialect, ObjectType root, Map<Integer, ObjectType> typesById) {
        this.dialect = dialect;
        this.root = root;
        this.typesById = Map.copyOf(typesById);
        entityTypes = typesById.values().stream()
                .flatMap(type -> type.fields().stream())
                .filter(field -> field.type() instanceof CollectionType collection && collection.holdsEntities())
                .map(ObjectType.Field::name)
                .distinct()
                .toList();
    }

    /** Reads the description that a server sends to a client that joins. */
    public static StateSchema read(Dialect dialect, byte[] description) {
        return new Reflection(description).toSchema(dialect);
    }

    /** The names of the fields, in any class, that hold a collection of objects. */
    public List<String> entityTypes() {
        return entityTypes;
    }

    Dialect dialect() {
        return dialect;
    }

    ObjectType root() {
        return root;
    }

    @Nullable
    ObjectType type(int id) {
        return typesById.get(id);
    }
}
