package pond;

import java.util.LinkedHashMap;
import java.util.Map;
import plaza.engine.api.Command;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;
import plaza.engine.server.Server;

/** Each client is a duck, which sees the ducks near it and can paddle to anywhere on the pond. */
public final class Pond implements World {
    private static final Space WATER = Space.of(0, 0, 200, 200, 0.05);
    private static final Field PADDLING = Field.bool("paddling");
    private static final EntityType DUCK = EntityType.of("duck", PADDLING);
    private static final CommandType PADDLE = CommandType.of("paddle", WATER.x(), WATER.y());
    private static final double METRES_PER_SECOND = 4;

    private record Goal(double x, double y) {}

    private final Map<Long, Goal> goalByDuck = new LinkedHashMap<>();

    public static void main(String[] args) {
        int port = args.length == 0 ? 7700 : Integer.parseInt(args[0]);
        Server server = Server.of(new Pond()).port(port).start();
        Runtime.getRuntime().addShutdownHook(new Thread(server::close));
        System.out.println("listening on " + server.url());
    }

    @Override
    public Schema declare(WorldSettings settings) {
        return Schema.of("pond", WATER, DUCK).withCommands(PADDLE);
    }

    @Override
    public void admit(Scene scene, Session session) {
        session.setAvatar(scene.spawn(DUCK, 100, 100));
        session.observeSphere(100, 100, 50, 55).follow(session.avatar());
    }

    @Override
    public void command(Scene scene, Session session, Command paddle) {
        goalByDuck.put(session.avatar(), new Goal(paddle.get(WATER.x()), paddle.get(WATER.y())));
    }

    @Override
    public void tick(Scene scene) {
        double stride = METRES_PER_SECOND * scene.tickSeconds();
        goalByDuck.forEach((duck, goal) -> {
            double east = goal.x() - scene.x(duck);
            double north = goal.y() - scene.y(duck);
            double share = Math.min(1, stride / StrictMath.hypot(east, north));
            scene.moveTo(duck, scene.x(duck) + east * share, scene.y(duck) + north * share);
            scene.set(duck, PADDLING, share < 1);
        });
    }

    @Override
    public void leave(Scene scene, Session session) {
        goalByDuck.remove(session.avatar());
        scene.despawn(session.avatar());
    }
}
