package plaza.loadgen.oracle;

import java.util.Arrays;
import java.util.Objects;
import plaza.engine.api.Scene;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Space;

/** Passes a world's calls on to the engine, and keeps its own copy of what they wrote. */
final class NotedScene implements Scene {
    private final Scene real;
    private final Space space;
    private Entity[] byIndex = new Entity[16];

    NotedScene(Scene real, Space space) {
        this.real = real;
        this.space = space;
    }

    Entity[] living() {
        return Arrays.stream(byIndex).filter(Objects::nonNull).toArray(Entity[]::new);
    }

    /** Null if it is not alive. */
    Entity find(long key) {
        Entity entity = key < 0 ? null : byIndex[Entity.indexOf(key)];
        return entity != null && entity.key == key ? entity : null;
    }

    /** Every index so far is below this. */
    int indexLimit() {
        return byIndex.length;
    }

    @Override
    public long spawn(EntityType type, double x, double y) {
        long key = real.spawn(type, x, y);
        int index = Entity.indexOf(key);
        if (index >= byIndex.length) {
            byIndex = Arrays.copyOf(byIndex, index + index / 2);
        }
        if (byIndex[index] != null) {
            throw new AssertionError("Key " + key + " has the index of " + byIndex[index]);
        }
        byIndex[index] = new Entity(space, key, type, x, y);
        return key;
    }

    @Override
    public void despawn(long key) {
        real.despawn(key);
        byIndex[Entity.indexOf(key)] = null;
    }

    @Override
    public void moveTo(long key, double x, double y) {
        real.moveTo(key, x, y);
        byIndex[Entity.indexOf(key)] = find(key).at(x, y);
    }

    @Override
    public void set(long key, Field field, double value) {
        real.set(key, field, value);
        byIndex[Entity.indexOf(key)] = find(key).with(field, value);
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
    public int entityCount() {
        return real.entityCount();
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
}
