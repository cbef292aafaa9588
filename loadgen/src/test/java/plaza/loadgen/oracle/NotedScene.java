package plaza.loadgen.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import plaza.engine.api.Counter;
import plaza.engine.api.Room;
import plaza.engine.api.Session;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.EventType;
import plaza.engine.catalog.Field;

/** Passes a world's calls on to one of the engine's rooms, notes what they wrote, and checks what they read. */
final class NotedScene implements Room {
    final Room real;

    private final NotedWorld world;

    NotedScene(Room real, NotedWorld world) {
        this.real = real;
        this.world = world;
    }

    @Override
    public long spawn(EntityType type, double x, double y) {
        long key = real.spawn(type, x, y);
        world.add(new Entity(world.space, key, type, x, y, this));
        return key;
    }

    @Override
    public void despawn(long key) {
        real.despawn(key);
        world.remove(key);
    }

    @Override
    public void moveTo(long key, double x, double y) {
        real.moveTo(key, x, y);
        world.change(key, entity -> entity.at(x, y));
    }

    @Override
    public void set(long key, Field field, double value) {
        real.set(key, field, value);
        world.change(key, entity -> entity.with(field, value));
    }

    @Override
    public void set(long key, Field field, long value) {
        real.set(key, field, value);
        world.change(key, entity -> entity.with(field, field.hasRange() ? (Object) (double) value : (Object) value));
    }

    @Override
    public void set(long key, Field field, String value) {
        real.set(key, field, value);
        world.change(key, entity -> entity.with(field, Entity.cut(value, field)));
    }

    @Override
    public void setOwner(long key, Session owner) {
        Viewer viewer = (Viewer) owner;
        real.setOwner(key, viewer == null ? null : viewer.real);
        world.change(key, entity -> entity.ownedBy(viewer));
        if (viewer != null) {
            viewer.everOwned.add(key);
        }
    }

    @Override
    public Optional<Session> owner(long key) {
        Optional<Viewer> owner =
                Optional.ofNullable(world.find(key).access.owner()).filter(world.present::contains);
        assertThat(real.owner(key)).as("the owner of %s", key).isEqualTo(owner.map(viewer -> viewer.real));
        return owner.map(viewer -> viewer);
    }

    @Override
    public void visibleTo(long key, long teams) {
        real.visibleTo(key, teams);
        world.change(key, entity -> entity.withTeams(teams));
    }

    @Override
    public void alwaysVisible(long key, boolean isOn) {
        real.alwaysVisible(key, isOn);
        world.change(key, entity -> entity.alwaysVisible(isOn));
    }

    @Override
    public long[] near(double x, double y, double radius, EntityType... types) {
        ToDoubleFunction<Entity> squared = entity -> (entity.x - x) * (entity.x - x) + (entity.y - y) * (entity.y - y);
        long[] keys = real.near(x, y, radius, types);
        assertThat(keys)
                .as("the entities near %s, %s", x, y)
                .containsExactly(entities()
                        .filter(entity -> squared.applyAsDouble(entity) <= radius * radius)
                        .filter(entity -> types.length == 0 || List.of(types).contains(entity.type))
                        .sorted(Comparator.comparingDouble(squared))
                        .mapToLong(entity -> entity.key)
                        .toArray());
        return keys;
    }

    @Override
    public void broadcastTo(long teams, EventType type, Object... values) {
        real.broadcastTo(teams, type, values);
        world.post(
                type,
                values,
                viewers().stream()
                        .filter(viewer -> teams == EVERYONE || (viewer.teams() & teams) != 0)
                        .toList()::contains);
    }

    @Override
    public void emit(EventType type, double x, double y, double radius, Object... values) {
        real.emit(type, x, y, radius, values);
        world.post(type, values, viewer -> viewer.room() == this && viewer.hears(x, y, radius));
    }

    @Override
    public Room room(String name) {
        return world.rooms.computeIfAbsent(name, absent -> new NotedScene(real.room(name), world));
    }

    @Override
    public void end() {
        real.end();
        world.rooms.remove(name());
        entities().forEach(entity -> world.remove(entity.key));
        viewers().forEach(viewer -> viewer.noteRoom(world.main));
    }

    @Override
    public List<Session> sessions() {
        assertThat(real.sessions())
                .as("the sessions in a room")
                .containsExactlyInAnyOrderElementsOf(
                        viewers().stream().map(viewer -> viewer.real).toList());
        return List.copyOf(viewers());
    }

    @Override
    public int entityCount() {
        assertThat(real.entityCount())
                .as("the entities in a room")
                .isEqualTo(entities().count());
        return real.entityCount();
    }

    @Override
    public String name() {
        return real.name();
    }

    @Override
    public long tick() {
        return real.tick();
    }

    @Override
    public double tickSeconds() {
        return real.tickSeconds();
    }

    @Override
    public boolean isAlive(long key) {
        return real.isAlive(key);
    }

    @Override
    public EntityType type(long key) {
        return real.type(key);
    }

    @Override
    public double x(long key) {
        return real.x(key);
    }

    @Override
    public double y(long key) {
        return real.y(key);
    }

    @Override
    public double get(long key, Field field) {
        return real.get(key, field);
    }

    @Override
    public long getLong(long key, Field field) {
        return real.getLong(key, field);
    }

    @Override
    public String getText(long key, Field field) {
        return real.getText(key, field);
    }

    @Override
    public Counter counter(String name) {
        return real.counter(name);
    }

    private Stream<Entity> entities() {
        return Stream.of(world.living()).filter(entity -> entity.access.room() == this);
    }

    private List<Viewer> viewers() {
        return world.present.stream().filter(viewer -> viewer.room() == this).toList();
    }
}
