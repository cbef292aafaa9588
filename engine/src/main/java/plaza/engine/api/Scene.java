package plaza.engine.api;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.EventType;
import plaza.engine.catalog.Field;

/**
 * The world's entities, by key. The scene keeps exact values and clients see them rounded to each field's step, so
 * small changes add up. A number outside its range is clamped, a text beyond its limit is cut, and both are counted. A
 * key that is not alive, a field that the entity lacks and a NaN each throw {@link IllegalArgumentException}.
 *
 * <p>A scene is one {@link Room}. No two rooms share a key, and a method that takes a key works for any room's.
 */
public interface Scene {
    /** The teams of an entity that every session may see, even one in no team. */
    long EVERYONE = -1;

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

    /** An entity's type. */
    EntityType type(long key);

    /** How many entities are alive in this room. */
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

    /** Writes a 64-bit integer, or any other number. */
    void set(long key, Field field, long value);

    /** Writes a text. */
    void set(long key, Field field, String value);

    /** Reads a number as it was written. */
    double get(long key, Field field);

    /** Reads a 64-bit integer, or an integer with a range. */
    long getLong(long key, Field field);

    /** Reads a text. */
    String getText(long key, Field field);

    /** The keys of this room's entities within a radius, nearest first: those of the given types, or with none, of all. */
    long[] near(double x, double y, double radius, EntityType... types);

    /** Gives an entity to a session, which alone is sent its {@link Field#ownerOnly} fields, or with null to nobody. */
    void setOwner(long key, @Nullable Session owner);

    /** An entity's owner. It has none once that session has left. */
    Optional<Session> owner(long key);

    /**
     * Hides an entity from every session that is in none of these teams. Each bit is a team, so 0 hides it from all.
     * It starts as {@link #EVERYONE}.
     */
    void visibleTo(long key, long teamMask);

    /** Shows an entity throughout its room, whatever the observers. {@link #visibleTo} still holds. */
    default void alwaysVisible(long key) {
        alwaysVisible(key, true);
    }

    /** Turns {@link #alwaysVisible(long)} on or off. */
    void alwaysVisible(long key, boolean isOn);

    /** Sends an event to every session in this room, with its values as for {@link Session#send}. */
    default void broadcast(EventType type, Object... values) {
        broadcastTo(EVERYONE, type, values);
    }

    /** Sends an event to the sessions in this room that are in any of these teams. */
    void broadcastTo(long teamMask, EventType type, Object... values);

    /**
     * Sends an event to the sessions that end this tick in this room, with an observer within the radius. That is
     * measured to a sphere's centre, or to the nearest point of a region.
     */
    void emit(EventType type, double x, double y, double radius, Object... values);

    /** The room of this name, which is made if there is none. The empty name is the main room's. */
    Room room(String name);

    /** The sessions in this room now, in the order in which they came. Those that may yet resume are among them. */
    List<Session> sessions();

    /** The counter of this name, which all rooms share. A name is lower-case letters, digits and underscores. */
    Counter counter(String name);
}
