package plaza.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import plaza.engine.api.Command;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;

/** A sound world, and inside it one subclass for each way to misbehave. */
public class Unruly implements World {
    private static final EntityType STONE = EntityType.of("stone");

    @Override
    public Schema declare(WorldSettings settings) {
        Space space = Space.of(0, 0, 10, 10, 0.5);
        return Schema.of("unruly", space, STONE).withCommands(CommandType.of("poke", space.x()));
    }

    @Override
    public void tick(Scene scene) {}

    @Override
    public void admit(Scene scene, Session session) {
        session.observeAll();
    }

    static String flag(String name) {
        return "--world=class:" + Unruly.class.getName() + "$" + name;
    }

    private static int fail() {
        throw new AssertionError("out of stones");
    }

    private static void hang() {
        while (true) {
            try {
                Thread.sleep(100_000);
            } catch (InterruptedException ignored) {
                // A world need not heed an interrupt.
            }
        }
    }

    public static class ThrowsInInitialiser extends Unruly {
        static final int STONES = fail();
    }

    public static class ThrowsInConstructor extends Unruly {
        final int stones = fail();
    }

    public static class DeclaresNull extends Unruly {
        @Override
        public Schema declare(WorldSettings settings) {
            return null;
        }
    }

    public static class ThrowsInCellMetres extends Unruly {
        @Override
        public double cellMetres(Space space) {
            return fail();
        }
    }

    public static class MisusesTheSceneInStart extends Unruly {
        @Override
        public void start(Scene scene) {
            scene.moveTo(scene.spawn(STONE, 1, 1), Double.NaN, 1);
        }
    }

    public static class ThrowsInTick extends Unruly {
        @Override
        public void tick(Scene scene) {
            fail();
        }
    }

    public static class OverflowsInTick extends Unruly {
        @Override
        public void tick(Scene scene) {
            tick(scene);
        }
    }

    public static class ThrowsInCommand extends Unruly {
        @Override
        public void command(Scene scene, Session session, Command command) {
            fail();
        }
    }

    public static class Exits extends Unruly {
        @Override
        public void tick(Scene scene) {
            System.exit(0);
        }
    }

    public static class Prints extends Unruly {
        @Override
        public void start(Scene scene) {
            System.out.println("listening on ws://127.0.0.1:1/");
            System.out.print("loading");
            System.out.close();
            new PrintStream(new FileOutputStream(FileDescriptor.out), true).print("half a line");
        }
    }

    public static class HangsInStart extends Unruly {
        @Override
        public void start(Scene scene) {
            hang();
        }
    }

    public static class HangsInTick extends Unruly {
        @Override
        public void tick(Scene scene) {
            hang();
        }
    }
}
