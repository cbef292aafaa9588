package plaza.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import plaza.engine.api.Command;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;
import plaza.loadgen.spec.worlds.Town;

/** The town, in which each client has an avatar where it otherwise has only a viewpoint. */
@SuppressWarnings("NullAway.Init") // The engine calls declare first.
public final class PlayerTown implements World {
    static final double ENTER_METRES = 192;
    private static final double LEAVE_METRES = 208;

    private final Town town = Town.standard();
    private final EntityType playerType;
    private final List<WalkingEntity> avatars = new ArrayList<>();
    private Space space;
    private CommandType steer;

    public PlayerTown() {
        this(EntityType.of("player"));
    }

    PlayerTown(EntityType playerType) {
        this.playerType = playerType;
    }

    @Override
    public Schema declare(WorldSettings settings) {
        Schema schema = town.declare(settings);
        space = schema.space();
        steer = schema.commands().get(0);
        return Schema.of("players", space, schema.entityTypes().get(0), playerType)
                .withCommands(steer);
    }

    @Override
    public double cellMetres(Space declared) {
        return town.cellMetres(declared);
    }

    @Override
    public void start(Scene scene) {
        town.start(scene);
    }

    @Override
    public void tick(Scene scene) {
        town.tick(scene);
        for (int i = 0; i < avatars.size(); i++) {
            avatars.get(i).walk(scene);
        }
    }

    @Override
    public void admit(Scene scene, Session session) {
        WalkingEntity avatar = new WalkingEntity(
                scene, playerType, space, new SplittableRandom(session.name().hashCode()));
        avatars.add(avatar);
        session.attach(avatar);
        session.setAvatar(avatar.key());
        session.observeSphere(0, 0, ENTER_METRES, LEAVE_METRES).follow(avatar.key());
    }

    @Override
    public void command(Scene scene, Session session, Command command) {
        session.attachment(WalkingEntity.class)
                .steer(command.get(steer.arguments().get(0)));
    }

    @Override
    public void leave(Scene scene, Session session) {
        avatars.remove(session.attachment(WalkingEntity.class));
        scene.despawn(session.avatar());
    }
}
