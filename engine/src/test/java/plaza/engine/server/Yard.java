package plaza.engine.server;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;
import plaza.engine.options.EngineOptions;

/** A world with one entity that never stops moving, so that every session gets frames. */
final class Yard implements World {
    static final String NAME = "yard \"</script>\\";

    private static final EntityType DOG = EntityType.of("dog");
    private long dog;
    volatile boolean isBroken;
    volatile boolean bitesVisitors;
    /** The address of the first session whose round trip was known. */
    final CompletableFuture<InetSocketAddress> timedVisitor = new CompletableFuture<>();

    volatile boolean timesVisitors;

    /** Serves until its input ends, for tests that need a JVM with other settings. */
    public static void main(String[] args) throws IOException {
        try (Server server = server().start()) {
            System.out.println(server.port());
            System.in.transferTo(OutputStream.nullOutputStream());
        }
    }

    /** On a free port of the loopback address, and patient, since tests' clients acknowledge nothing. */
    static ServerBuilder server() {
        return Server.of(new Yard()).port(0).options(EngineOptions.defaults().with("CloseStalledAfter", "60s"));
    }

    @Override
    public Schema declare(WorldSettings settings) {
        return Schema.of(NAME, Space.of(0, 0, 100, 100, 1), DOG)
                .withCommands(CommandType.of("whistle"))
                .withCommandRateHz(10);
    }

    @Override
    public void start(Scene scene) {
        dog = scene.spawn(DOG, 0, 0);
    }

    @Override
    public void tick(Scene scene) {
        if (isBroken) {
            throw new IllegalStateException("the gate is open");
        }
        scene.moveTo(dog, scene.tick() % 100, 0);
        for (Session session : scene.sessions()) {
            if (timesVisitors
                    && session.roundTrip().filter(time -> !time.isZero()).isPresent()) {
                timedVisitor.complete(session.address());
            }
        }
    }

    @Override
    public void admit(Scene scene, Session session) {
        if (bitesVisitors) {
            throw new IllegalStateException("the dog bit");
        }
        session.observeAll();
        scene.counter("visitors").increment();
    }
}
