package plaza.loadgen.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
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
import plaza.engine.internal.Engine;
import plaza.engine.options.EngineOptions;
import plaza.engine.rules.Recovery;
import plaza.loadgen.client.ClientHooks;

/**
 * Says what every mirror must hold, by brute force over all entities. It stands between a world and the engine, and
 * learns everything from the world's own calls, so it shares no code with the stages that it checks.
 */
final class Oracle implements World, ClientHooks {
    final ViewLimits limits;

    /** Whether a lost frame is never made up for. */
    final boolean isNaive;

    private final World world;

    private final List<Viewer> byAvatar = new ArrayList<>();
    private final Map<Integer, MirrorCheck> checks = new HashMap<>();
    private final Map<Integer, MessageCheck> messages = new HashMap<>();
    private Schema schema;
    private NotedWorld noted;
    private final List<String> faults = new ArrayList<>();

    Oracle(World world, EngineOptions options, Supplier<Engine> engine) {
        this.world = world;
        limits = new ViewLimits(options, engine);
        isNaive = options.get(EngineOptions.RECOVERY) == Recovery.NAIVE;
    }

    Viewer viewerOf(long avatar) {
        return byAvatar.get((int) avatar);
    }

    MessageCheck messagesOf(int client) {
        return messages.get(client);
    }

    MirrorCheck checkOf(int client) {
        return checks.get(client);
    }

    @Override
    public ClientListener follow(int id, Supplier<Client> client, ClientListener meter) {
        return follow(id, Offer.WIRE_2, client, meter);
    }

    ClientListener follow(int id, Offer offer, Supplier<Client> client, ClientListener meter) {
        checks.put(id, new MirrorCheck(this, id, client));
        messages.put(id, new MessageCheck(this, id, client));
        return new Both(
                new Both(new WireCheck(this, id, offer, client), meter), new Both(checks.get(id), messages.get(id)));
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
        noted = new NotedWorld(real, schema.space(), limits.mayCut());
        world.start(noted.main);
    }

    @Override
    public void admit(Scene real, Session session) {
        // A client can have had several sessions, and the avatar tells it which one it has now.
        session.setAvatar(byAvatar.size());
        Viewer viewer = new Viewer(session, noted);
        byAvatar.add(viewer);
        noted.present.add(viewer);
        world.admit(noted.main, viewer);
    }

    @Override
    public void command(Scene real, Session session, Command command) {
        Viewer viewer = viewerIn(real, session);
        if (command.is(MessageCheck.ORDER)) {
            viewer.orders.add(command.getText(MessageCheck.WORDS));
        }
        world.command(viewer.room(), viewer, command);
    }

    @Override
    public void disconnected(Scene real, Session session) {
        Viewer viewer = viewerIn(real, session);
        expect(viewer.isConnected, "a session was disconnected twice");
        viewer.isConnected = false;
        world.disconnected(viewer.room(), viewer);
    }

    @Override
    public void resumed(Scene real, Session session) {
        Viewer viewer = viewerIn(real, session);
        expect(!viewer.isConnected, "a session resumed that had not been disconnected");
        viewer.isConnected = true;
        world.resumed(viewer.room(), viewer);
    }

    @Override
    public void leave(Scene real, Session session) {
        Viewer viewer = viewerIn(real, session);
        expect(noted.present.remove(viewer), "a session left that was not there");
        world.leave(viewer.room(), viewer);
    }

    @Override
    public void tick(Scene real) {
        assertThat(faults).as("what went wrong in calls about sessions").isEmpty();
        limits.onTick(real.tick());
        world.tick(noted.main);
        noted.endTick(real.tick());
    }

    private Viewer viewerIn(Scene real, Session session) {
        Viewer viewer = viewerOf(session.avatar());
        expect(real == viewer.room().real, "a call about a session was given another room");
        return viewer;
    }

    /** The engine survives a throw in a call about a session, so the next tick tells of it. */
    private void expect(boolean holds, String otherwise) {
        if (!holds) {
            faults.add(otherwise);
        }
    }
}
