package plaza.loadgen.spec.server;

import static java.util.Objects.requireNonNullElse;

import java.lang.reflect.Constructor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.watchdog.CheckedWorld;
import plaza.engine.internal.watchdog.WorldException;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.code.UserCode;
import plaza.loadgen.spec.worlds.BuiltInWorld;
import plaza.loadgen.spec.worlds.Crowd;
import plaza.loadgen.spec.worlds.Erratic;
import plaza.loadgen.spec.worlds.Town;
import plaza.loadgen.spec.worlds.TrajectoryWorld;
import plaza.loadgen.spec.worlds.trajectory.Trajectories;
import plaza.loadgen.spec.worlds.trajectory.TrajectoryFormat;

/** Makes the world that a spec names. */
public final class Worlds {
    private Worlds() {}

    /** A new world, which serves one engine. */
    public static World create(ServerSpec spec) {
        return create(spec, StartDeadline.limit());
    }

    /** The same, with the longest that a user's class may take to initialise and construct. */
    public static World create(ServerSpec spec, Duration limit) {
        if (!spec.playsTrajectories() && !spec.trajectoryFormat().equals(TrajectoryFormat.UNSTATED)) {
            throw new InputException(
                    "--columns, --frame-rate and --unit describe a file of trajectories. Give one with --world, or leave them out.");
        }
        if (!isUsersClass(spec)) {
            BuiltInWorld world = builtIn(spec);
            return spec.hasTiers() ? world.withDistanceTiers() : world;
        }
        if (spec.hasTiers()) {
            throw new InputException(
                    "--tiers is for the built-in worlds. A world of your own chooses its tiers with Session.setDistanceTiers: call that in admit, and leave the flag out.");
        }
        return load(spec, limit);
    }

    /** Whether the world is code that plaza cannot vouch for. */
    public static boolean isUsersClass(ServerSpec spec) {
        return UserCode.isNamedBy(spec.world());
    }

    public static WorldSettings settingsOf(ServerSpec spec) {
        return new WorldSettings(spec.seed(), spec.entities(), spec.radiusMetres(), spec.tickRateHz());
    }

    private static BuiltInWorld builtIn(ServerSpec spec) {
        return switch (spec.world()) {
            case "town" -> Town.standard();
            case "quiet" -> Town.quiet();
            case "crowd" -> new Crowd();
            case "erratic" -> new Erratic();
            default -> read(spec.world(), spec.trajectoryFormat());
        };
    }

    private static BuiltInWorld read(String name, TrajectoryFormat format) {
        if (name.matches("[A-Za-z]+") && !Files.exists(Path.of(name))) {
            throw Names.unknown("world", name, ServerSpec.BUILT_IN_WORLDS);
        }
        Trajectories trajectories = Trajectories.read(Path.of(name), format);
        trajectories.warnings().forEach(WorldLog::warnOnce);
        return new TrajectoryWorld(trajectories);
    }

    private static World load(ServerSpec spec, Duration limit) {
        Constructor<? extends World> constructor =
                UserCode.of(spec.world(), spec.classpath(), World.class).load(World.class);
        try (WorldThread thread = new WorldThread(limit, WorldLog::warn)) {
            return new CheckedWorld(thread.call(() -> construct(constructor)));
        }
    }

    private static World construct(Constructor<? extends World> constructor) {
        UserCode.initialise(constructor.getDeclaringClass());
        try {
            return constructor.newInstance();
        } catch (ReflectiveOperationException e) {
            throw new WorldException(constructor.getName(), requireNonNullElse(e.getCause(), e));
        }
    }
}
