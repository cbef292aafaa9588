import java.util.stream.Stream;
import plaza.engine.api.Command;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;

/** The arena of the examples, with the one command that it lacks for the {@code teleport} cohort. */
public final class TeleportArena implements World {
    private final World arena = new Arena();
    private Space space;
    private CommandType teleport;

    @Override
    public Schema declare(WorldSettings settings) {
        Schema schema = arena.declare(settings);
        space = schema.space();
        teleport = CommandType.of("teleport", space.x(), space.y());
        return schema.withCommands(
                Stream.concat(schema.commands().stream(), Stream.of(teleport)).toArray(CommandType[]::new));
    }

    @Override
    public void command(Scene scene, Session session, Command command) {
        if (command.is(teleport)) {
            scene.moveTo(session.avatar(), command.get(space.x()), command.get(space.y()));
            scene.counter("teleports").increment();
        } else {
            arena.command(scene, session, command);
        }
    }

    @Override
    public double cellMetres(Space declared) {
        return arena.cellMetres(declared);
    }

    @Override
    public void start(Scene scene) {
        arena.start(scene);
    }

    @Override
    public void tick(Scene scene) {
        arena.tick(scene);
    }

    @Override
    public void admit(Scene scene, Session session) {
        arena.admit(scene, session);
    }

    @Override
    public void disconnected(Scene scene, Session session) {
        arena.disconnected(scene, session);
    }

    @Override
    public void resumed(Scene scene, Session session) {
        arena.resumed(scene, session);
    }

    @Override
    public void leave(Scene scene, Session session) {
        arena.leave(scene, session);
    }
}
