package plaza.engine.api;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What the command line asks of a world. Each world gives the defaults that suit it. */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know the standard tag that hides a member.
public final class WorldSettings {
    private final long seed;
    private final @Nullable Integer entities;
    private final @Nullable Double radiusMetres;
    private final @Nullable Integer tickRateHz;
    private final Set<String> unread = new TreeSet<>();

    /** Makes settings in which null leaves the choice to the world. */
    public WorldSettings(
            long seed, @Nullable Integer entities, @Nullable Double radiusMetres, @Nullable Integer tickRateHz) {
        this.seed = seed;
        this.entities = entities;
        this.radiusMetres = radiusMetres;
        this.tickRateHz = tickRateHz;
        if (entities != null) {
            unread.add("entities");
        }
        if (radiusMetres != null) {
            unread.add("radius");
        }
    }

    /** Settings with seed 1 that leave everything else to the world. */
    public static WorldSettings defaults() {
        return new WorldSettings(1, null, null, null);
    }

    /** The seed of all the world's randomness. A world that uses no other can be simulated and replayed exactly. */
    public long seed() {
        return seed;
    }

    /** How many entities to make. */
    public int entitiesOr(int fallback) {
        unread.remove("entities");
        return entities == null ? fallback : entities;
    }

    /** The radius at which entities enter a view. */
    public double radiusMetresOr(double fallback) {
        unread.remove("radius");
        return radiusMetres == null ? fallback : radiusMetres;
    }

    /** The tick rate. The engine puts it in place of the schema's own, so a world need not read it. */
    public int tickRateHzOr(int fallback) {
        return tickRateHz == null ? fallback : tickRateHz;
    }

    /**
     * The settings that were given and that the world has not asked for, which stop the start.
     *
     * @hidden
     */
    public List<String> unread() {
        return List.copyOf(unread);
    }
}
