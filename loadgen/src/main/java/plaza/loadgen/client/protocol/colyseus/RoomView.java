package plaza.loadgen.client.protocol.colyseus;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.text.Names;
import plaza.loadgen.api.Entity;
import plaza.loadgen.api.Message;
import plaza.loadgen.client.protocol.ClientView;
import plaza.loadgen.client.protocol.colyseus.state.StateCollection;
import plaza.loadgen.client.protocol.colyseus.state.StateMirror;
import plaza.loadgen.client.protocol.colyseus.state.StateObject;

/**
 * A room's state as a bot reads it. An entity is an object in a collection, and its type is the name of that collection.
 * Colyseus has no avatars, so the client's is the entity whose key, {@code sessionId} or {@code id} is its session's id.
 */
final class RoomView implements ClientView {
    private @Nullable StateMirror mirror;
    private String sessionId = "";
    private @Nullable StateObject avatar;

    /** Each full state brings a new mirror, and an entity that a bot has kept is then looked up in that. */
    void show(StateMirror next, String nextSessionId) {
        mirror = next;
        sessionId = nextSessionId;
        avatar = null;
    }

    @Override
    public Message state() {
        return mirror == null
                ? ClientView.super.state()
                : Message.of(mirror.root().tree());
    }

    @Override
    public Optional<Entity> avatar() {
        if (avatar == null || find(avatar.id()) != avatar) {
            avatar = findAvatar();
        }
        return avatar == null ? Optional.empty() : entity(avatar.id());
    }

    @Override
    public Optional<Entity> entity(long key) {
        return find(key) == null ? Optional.empty() : Optional.of(new RoomEntity(this, key));
    }

    @Override
    public List<Entity> entities(String type) {
        if (mirror == null) {
            return List.of();
        }
        List<String> types = mirror.schema().entityTypes();
        if (!types.contains(type)) {
            throw Names.unknown("collection of objects", type, types);
        }
        List<Entity> found = new ArrayList<>();
        for (StateCollection collection : mirror.entityCollections()) {
            for (int position = 0; collection.name().equals(type) && position < collection.size(); position++) {
                found.add(new RoomEntity(this, ((StateObject) collection.item(position)).id()));
            }
        }
        return found;
    }

    /** An entity with no position is near to nothing. */
    @Override
    public Optional<Entity> nearest(String type, Predicate<? super Entity> test) {
        List<Entity> candidates = entities(type);
        Entity me = avatar().orElse(null);
        if (me == null) {
            return Optional.empty();
        }
        double x = RoomEntity.coordinate(at(me.key()), "x");
        double y = RoomEntity.coordinate(at(me.key()), "y");
        Entity nearest = null;
        double leastSquare = Double.POSITIVE_INFINITY;
        for (Entity other : candidates) {
            StateObject object = at(other.key());
            double dx = RoomEntity.coordinate(object, "x") - x;
            double dy = RoomEntity.coordinate(object, "y") - y;
            double square = dx * dx + dy * dy;
            if (square < leastSquare && other.key() != me.key() && test.test(other)) {
                nearest = other;
                leastSquare = square;
            }
        }
        return Optional.ofNullable(nearest);
    }

    @Nullable
    StateObject find(long key) {
        return mirror == null || key != (int) key ? null : mirror.entity((int) key);
    }

    StateObject at(long key) {
        StateObject object = find(key);
        if (object == null) {
            throw new IllegalStateException("Entity " + key + " has gone out of view. Check it with isInView().");
        }
        return object;
    }

    private @Nullable StateObject findAvatar() {
        for (StateCollection collection : mirror == null ? List.<StateCollection>of() : mirror.entityCollections()) {
            for (int position = 0; position < collection.size(); position++) {
                StateObject object = (StateObject) collection.item(position);
                if (sessionId.equals(collection.key(position))
                        || sessionId.equals(object.child("sessionId"))
                        || sessionId.equals(object.child("id"))) {
                    return object;
                }
            }
        }
        return null;
    }
}
