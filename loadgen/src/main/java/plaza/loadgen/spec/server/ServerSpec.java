package plaza.loadgen.spec.server;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import plaza.engine.options.EngineOptions;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.code.UserCode;
import plaza.loadgen.spec.worlds.trajectory.TrajectoryFormat;

/**
 * Everything that decides how a server behaves, apart from where it listens. A null leaves the choice to the world.
 *
 * @param world a built-in name, the path of a trajectory file or a Java source file, or {@code class:NAME}
 * @param classpath where a user's world or bot is found, and what it uses
 * @param hasTiers whether a built-in world sends far entities less often
 */
public record ServerSpec(
        String world,
        List<Path> classpath,
        @Nullable Integer entities,
        @Nullable Integer tickRateHz,
        @Nullable Double radiusMetres,
        boolean hasTiers,
        long seed,
        EngineOptions options,
        TrajectoryFormat trajectoryFormat) {

    /** The names that stand for a world of plaza's own, the default first. */
    public static final List<String> BUILT_IN_WORLDS = List.of("town", "crowd", "quiet", "erratic");

    /** The name under which a config, a report and a capture say that tiers are on. */
    public static final String TIERS = "tiers";

    /** The key in a {@link #description} of a count of entities that the user chose. */
    public static final String ENTITIES = "entities";

    private static final int MAX_ENTITIES = 4_000_000;
    private static final int MAX_TICK_RATE_HZ = 1000;
    private static final int MAX_RADIUS_METRES = 1_000_000;

    public ServerSpec {
        String name = world.strip().toLowerCase(Locale.ROOT);
        world = BUILT_IN_WORLDS.contains(name) ? name : world;
        classpath = List.copyOf(classpath);
        if (world.isBlank()) {
            throw new InputException("The world has no name. Give town, crowd, quiet, erratic, a file or class:NAME.");
        }
        if (entities != null && (entities < 0 || entities > MAX_ENTITIES)) {
            throw new InputException("A world cannot have " + entities + " entities. Give 0 to " + MAX_ENTITIES + ".");
        }
        if (tickRateHz != null && (tickRateHz < 1 || tickRateHz > MAX_TICK_RATE_HZ)) {
            throw new InputException("The tick rate cannot be " + tickRateHz + ". Give 1 to " + MAX_TICK_RATE_HZ + ".");
        }
        if (radiusMetres != null && !(radiusMetres > 0 && radiusMetres <= MAX_RADIUS_METRES)) {
            throw new InputException(
                    "The radius cannot be " + radiusMetres + ". Give more than 0, up to " + MAX_RADIUS_METRES + ".");
        }
    }

    /** The benchmark workload: {@code town} as it comes. */
    public static ServerSpec defaults() {
        return new ServerSpec(
                BUILT_IN_WORLDS.get(0),
                List.of(),
                null,
                null,
                null,
                false,
                1,
                EngineOptions.defaults(),
                TrajectoryFormat.UNSTATED);
    }

    public ServerSpec withWorld(String world) {
        return new ServerSpec(
                world, classpath, entities, tickRateHz, radiusMetres, hasTiers, seed, options, trajectoryFormat);
    }

    public ServerSpec withClasspath(List<Path> classpath) {
        return new ServerSpec(
                world, classpath, entities, tickRateHz, radiusMetres, hasTiers, seed, options, trajectoryFormat);
    }

    public ServerSpec withEntities(@Nullable Integer entities) {
        return new ServerSpec(
                world, classpath, entities, tickRateHz, radiusMetres, hasTiers, seed, options, trajectoryFormat);
    }

    public ServerSpec withTickRateHz(@Nullable Integer tickRateHz) {
        return new ServerSpec(
                world, classpath, entities, tickRateHz, radiusMetres, hasTiers, seed, options, trajectoryFormat);
    }

    public ServerSpec withRadiusMetres(@Nullable Double radiusMetres) {
        return new ServerSpec(
                world, classpath, entities, tickRateHz, radiusMetres, hasTiers, seed, options, trajectoryFormat);
    }

    public ServerSpec withTiers(boolean hasTiers) {
        return new ServerSpec(
                world, classpath, entities, tickRateHz, radiusMetres, hasTiers, seed, options, trajectoryFormat);
    }

    public ServerSpec withSeed(long seed) {
        return new ServerSpec(
                world, classpath, entities, tickRateHz, radiusMetres, hasTiers, seed, options, trajectoryFormat);
    }

    public ServerSpec withOptions(EngineOptions options) {
        return new ServerSpec(
                world, classpath, entities, tickRateHz, radiusMetres, hasTiers, seed, options, trajectoryFormat);
    }

    public ServerSpec withTrajectoryFormat(TrajectoryFormat trajectoryFormat) {
        return new ServerSpec(
                world, classpath, entities, tickRateHz, radiusMetres, hasTiers, seed, options, trajectoryFormat);
    }

    /** Whether the world is a file of trajectories. */
    public boolean playsTrajectories() {
        return !BUILT_IN_WORLDS.contains(world) && !UserCode.isNamedBy(world);
    }

    /** What a report says of the server's part in the workload, beyond what its statistics tell. */
    public Map<String, String> description() {
        Map<String, String> description = new LinkedHashMap<>();

        if (entities != null) {
            description.put(ENTITIES, entities.toString());
        }
        if (radiusMetres != null) {
            description.put("radius_metres", radiusMetres.toString());
        }
        if (hasTiers) {
            description.put(TIERS, "on");
        }
        trajectoryFormat.asText().forEach((name, value) -> description.put(name.replace('-', '_'), value));
        return description;
    }

    /** The flags that make {@code plaza serve} run this server, in the same folder and with no PLAZA_* variables. */
    public List<String> toArguments() {
        List<String> arguments = new ArrayList<>();
        addFlag(arguments, "--world", world);
        addFlag(arguments, "--classpath", classpath.isEmpty() ? null : Classpaths.format(classpath));
        addFlag(arguments, "--entities", entities);
        addFlag(arguments, "--tick-rate", tickRateHz);
        addFlag(arguments, "--radius", radiusMetres);
        if (hasTiers) {
            arguments.add("--tiers");
        }
        addFlag(arguments, "--seed", seed);
        trajectoryFormat.asText().forEach((name, value) -> addFlag(arguments, "--" + name, value));
        options.assignments().forEach(assignment -> addFlag(arguments, "--option", assignment));
        return List.copyOf(arguments);
    }

    private static void addFlag(List<String> arguments, String flag, @Nullable Object value) {
        if (value != null) {
            arguments.add(flag + "=" + value);
        }
    }
}
