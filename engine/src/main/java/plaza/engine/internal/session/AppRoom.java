package plaza.engine.internal.session;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import plaza.engine.api.Counter;
import plaza.engine.api.Room;
import plaza.engine.api.Session;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.EventType;
import plaza.engine.catalog.Field;
import plaza.engine.internal.store.EntityStore;
import plaza.engine.internal.store.RoomGrid;
import plaza.engine.internal.support.text.PlainText;

/** One room, as the application uses it. */
final class AppRoom implements Room {
    final Rooms rooms;
    final RoomGrid grid;
    final Occupants occupants = new Occupants();

    private final String name;
    private final EntityStore store;
    private boolean hasEnded;

    AppRoom(String name, Rooms rooms) {
        this.name = name;
        this.rooms = rooms;
        store = rooms.store;
        grid = store.openRoom();
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void end() {
        rooms.tickThread.require();
        if (this == rooms.main) {
            throw new IllegalStateException("The main room cannot end.");
        }
        if (!hasEnded) {
            hasEnded = true;
            occupants.all().forEach(session -> session.moveTo(rooms.main));
            store.closeRoom(grid);
            rooms.forget(this);
        }
    }

    @Override
    public long tick() {
        return store.tick();
    }

    @Override
    public double tickSeconds() {
        return 1.0 / rooms.schema.tickRateHz();
    }

    @Override
    public long spawn(EntityType type, double x, double y) {
        requireOpen();
        return store.spawn(grid, type, x, y);
    }

    @Override
    public void despawn(long key) {
        rooms.tickThread.require();
        store.despawn(key);
    }

    @Override
    public boolean isAlive(long key) {
        return store.isAlive(key);
    }

    @Override
    public EntityType type(long key) {
        return store.type(key);
    }

    @Override
    public int entityCount() {
        return grid.entityCount();
    }

    @Override
    public void moveTo(long key, double x, double y) {
        store.moveTo(key, x, y);
    }

    @Override
    public double x(long key) {
        return store.x(key);
    }

    @Override
    public double y(long key) {
        return store.y(key);
    }

    @Override
    public void set(long key, Field field, double value) {
        store.fields().set(key, field, value);
    }

    @Override
    public void set(long key, Field field, long value) {
        store.fields().set(key, field, value);
    }

    @Override
    public void set(long key, Field field, String value) {
        store.fields().set(key, field, value);
    }

    @Override
    public double get(long key, Field field) {
        return store.fields().get(key, field);
    }

    @Override
    public long getLong(long key, Field field) {
        return store.fields().getLong(key, field);
    }

    @Override
    public String getText(long key, Field field) {
        return store.fields().getText(key, field);
    }

    @Override
    public long[] near(double x, double y, double radius, EntityType... types) {
        rooms.tickThread.require();
        requireCircle(x, y, radius);
        return rooms.nearby.find(grid, x, y, radius, types);
    }

    @Override
    public void setOwner(long key, @Nullable Session owner) {
        rooms.tickThread.require();
        if (owner != null && !(owner instanceof AppSession session && session.isOf(rooms))) {
            throw new IllegalArgumentException("An owner must be a session of this server.");
        }
        store.setOwner(key, owner instanceof AppSession session && !session.hasEnded() ? session.holdings : null);
    }

    @Override
    public Optional<Session> owner(long key) {
        return store.owner(key);
    }

    @Override
    public void visibleTo(long key, long teams) {
        store.setTeams(key, teams);
    }

    @Override
    public void alwaysVisible(long key, boolean isOn) {
        store.setAlwaysVisible(key, isOn);
    }

    @Override
    public void broadcastTo(long teams, EventType type, Object... values) {
        rooms.tickThread.require();
        List<AppSession> all = occupants.all();
        rooms.events.post(
                teams == EVERYONE
                        ? all
                        : all.stream()
                                .filter(session -> (session.teams() & teams) != 0)
                                .toList(),
                type,
                values);
    }

    @Override
    public void emit(EventType type, double x, double y, double radius, Object... values) {
        rooms.tickThread.require();
        requireCircle(x, y, radius);
        rooms.events.postToArea(occupants, x, y, radius, type, values);
    }

    @Override
    public Room room(String roomName) {
        return rooms.named(roomName);
    }

    @Override
    public List<Session> sessions() {
        return Collections.unmodifiableList(occupants.all());
    }

    @Override
    public Counter counter(String counterName) {
        return rooms.counters.named(counterName);
    }

    @Override
    public String toString() {
        return this == rooms.main ? "the main room" : "room " + name;
    }

    boolean hasEnded() {
        return hasEnded;
    }

    void requireOpen() {
        rooms.tickThread.require();
        if (hasEnded) {
            throw new IllegalStateException(
                    "The room " + PlainText.quoted(name) + " has ended. Scene.room makes a new one.");
        }
    }

    private static void requireCircle(double x, double y, double radius) {
        if (!(Double.isFinite(x) && Double.isFinite(y) && radius >= 0)) {
            throw new IllegalArgumentException(
                    "There is no circle at " + x + ", " + y + " with a radius of " + radius + ".");
        }
    }
}
