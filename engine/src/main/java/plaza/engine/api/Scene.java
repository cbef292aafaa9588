package plaza.engine.api;

import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Field;

/**
 * The world's entities, by key. The scene keeps exact values and clients see them rounded to each field's step, so
 * small changes add up. A value outside its range is clamped and counted. A key that is not alive, a field that the
 * entity lacks and a NaN each throw {@link IllegalArgumentException}.
 */
public interface Scene {
    /** The number of this tick, from 1. It is 0 in {@link World#start}. */
    long tick();

    /** The time that one tick stands for. */
    double tickSeconds();

    /** Makes an entity whose fields are as near to zero as their ranges allow, and gives its key. */
    long spawn(EntityType type, double x, double y);

    /** Removes an entity. */
    void despawn(long key);

    /** Whether the key names a living entity. */
    boolean isAlive(long key);

    /** How many entities are alive. */
    int entityCount();

    /** Puts an entity somewhere else, near or far. */
    void moveTo(long key, double x, double y);

    /** An entity's first coordinate. */
    double x(long key);

    /** An entity's second coordinate. */
    double y(long key);

    /** Writes a field. */
    void set(long key, Field field, double value);

    /** Writes a boolean field. */
    default void set(long key, Field field, boolean value) {
        set(key, field, value ? 1 : 0);
    }

    /** Reads a field as it was written. */
    double get(long key, Field field);
}
