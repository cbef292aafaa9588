package plaza.loadgen.spec.server;

import static java.util.Objects.requireNonNullElse;

import java.lang.reflect.InvocationTargetException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.watchdog.CheckedWorld;
import plaza.engine.internal.watchdog.WorldException;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.worlds.Crowd;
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
        return switch (spec.world()) {
            case "town" -> Town.standard();
            case "quiet" -> Town.quiet();
            case "crowd" -> new Crowd();
            default -> isUsersClass(spec) ? load(spec, limit) : read(spec.world(), spec.trajectoryFormat());
        };
    }

    /** Whether the world is code that plaza cannot vouch for. */
    public static boolean isUsersClass(ServerSpec spec) {
        return spec.world().startsWith(ServerSpec.CLASS_PREFIX);
    }

    public static WorldSettings settingsOf(ServerSpec spec) {
        return new WorldSettings(spec.seed(), spec.entities(), spec.radiusMetres(), spec.tickRateHz());
    }

    private static World read(String name, TrajectoryFormat format) {
        if (name.matches("[A-Za-z]+") && !Files.exists(Path.of(name))) {
            throw Names.unknown("world", name, ServerSpec.BUILT_IN_WORLDS);
        }
        Trajectories trajectories = Trajectories.read(Path.of(name), format);
        trajectories.warnings().forEach(WorldLog::warnOnce);
        return new TrajectoryWorld(trajectories);
    }

    private static World load(ServerSpec spec, Duration limit) {
        try (WorldThread thread = new WorldThread(limit, WorldLog::warn)) {
            return new CheckedWorld(thread.call(() -> construct(spec)));
        }
    }

    private static World construct(ServerSpec spec) {
        String name = spec.world().substring(ServerSpec.CLASS_PREFIX.length());
        try {
            List<URL> urls = new ArrayList<>();
            for (Path entry : spec.classpath()) {
                urls.add(entry.toUri().toURL());
            }
            Class<?> type = Class.forName(
                    name, false, new URLClassLoader(urls.toArray(URL[]::new), World.class.getClassLoader()));
            if (!World.class.isAssignableFrom(type)) {
                throw new InputException(
                        "The class " + name + " is not a world. Make it implement " + World.class.getName() + ".");
            }
            return type.asSubclass(World.class).getConstructor().newInstance();
        } catch (ClassNotFoundException e) {
            throw new InputException(
                    "There is no class " + name + ". Give its full name, and its jar or folder with --classpath.", e);
        } catch (InvocationTargetException | ExceptionInInitializerError e) {
            throw new WorldException(name, requireNonNullElse(e.getCause(), e));
        } catch (ReflectiveOperationException e) {
            throw new InputException(
                    "Cannot make a " + name + ". It must be public, with a public constructor that takes nothing.", e);
        } catch (LinkageError | MalformedURLException e) {
            throw new InputException(
                    "Cannot load " + name + ": " + e + ". Check that --classpath has all that it needs.", e);
        } catch (Error e) { // The JVM wraps only the exceptions of a static initialiser.
            throw new WorldException(name, e);
        }
    }
}
