package plaza.loadgen.oracle;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import plaza.engine.api.Command;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;
import plaza.engine.client.Client;
import plaza.engine.client.ClientListener;
import plaza.loadgen.client.ClientHooks;

/**
 * Says what every mirror must hold, by brute force over all entities. It stands between a world and the engine, and
 * learns everything from the world's own calls, so it shares no code with the stages that it checks.
 */
final class Oracle implements World, ClientHooks {
    private final World world;
    private final Map<Session, Viewer> present = new LinkedHashMap<>();
    private final List<Viewer> byAvatar = new ArrayList<>();
    private final Map<Integer, MirrorCheck> checks = new HashMap<>();
    private Schema schema;
    private NotedScene scene;
    private boolean viewsMayBeCut;

    Oracle(World world) {
        this.world = world;
    }

    /** For a run in which a budget may leave things out of a view. What is in it must still be right. */
    Oracle allowingCutViews() {
        viewsMayBeCut = true;
        return this;
    }

    boolean viewsMayBeCut() {
        return viewsMayBeCut;
    }

    Viewer viewerOf(long avatar) {
        return byAvatar.get((int) avatar);
    }

    MirrorCheck checkOf(int client) {
        return checks.get(client);
    }

    @Override
    public ClientListener follow(int id, Supplier<Client> client, ClientListener meter) {
        checks.put(id, new MirrorCheck(this, id, client));
        return new Both(meter, checks.get(id));
    }

    @Override
    public Schema declare(WorldSettings settings) {
        schema = world.declare(settings);
        return schema;
    }

    @Override
    public double cellMetres(Space space) {
        return world.cellMetres(space);
    }

    @Override
    public void start(Scene real) {
        scene = new NotedScene(real, schema.space());
        world.start(scene);
    }

    @Override
    public void admit(Scene real, Session session) {
        // A client can have had several sessions, and the avatar tells it which one it has now.
        session.setAvatar(byAvatar.size());
        Viewer viewer = new Viewer(session);
        byAvatar.add(viewer);
        present.put(session, viewer);
        world.admit(scene, viewer);
    }

    @Override
    public void command(Scene real, Session session, Command command) {
        world.command(scene, present.get(session), command);
    }

    @Override
    public void leave(Scene real, Session session) {
        world.leave(scene, present.remove(session));
    }

    @Override
    public void tick(Scene real) {
        world.tick(scene);
        Entity[] living = scene.living();
        present.values().forEach(viewer -> viewer.look(scene, living));
    }
}
