package plaza.engine.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.client.ClientSettings;
import plaza.engine.internal.stats.Stat;
import plaza.engine.options.EngineOptions;

/** An engine and its clients, on perfect links and a clock that moves only when it is told to. */
final class InMemoryServer implements AutoCloseable {
    final Engine engine;
    final List<String> warnings = new ArrayList<>();
    final List<InMemoryClient> clients = new ArrayList<>();
    long nowNanos;
    Consumer<String> onWarning = warnings::add;

    InMemoryServer(World world, String... assignments) {
        EngineOptions options = EngineOptions.defaults().with("Workers", "1");
        for (String assignment : assignments) {
            options = options.withAssignment(assignment);
        }
        engine = new Engine(
                world,
                WorldSettings.defaults(),
                options,
                new EngineEnvironment(
                        () -> 0, new SplittableRandom(1), warning -> onWarning.accept(warning), () -> {}, ""));
    }

    /** A client that has had time to join. */
    InMemoryClient join() {
        return join(ClientSettings.defaults());
    }

    InMemoryClient join(ClientSettings settings) {
        InMemoryClient client = new InMemoryClient(this, settings);
        clients.add(client);
        client.client.start(nowNanos);
        client.catchUp();
        run(4);
        return client;
    }

    /** A connection that says HELLO and no more. Its client hears only a close. */
    InMemoryClient greet(byte[] hello) {
        InMemoryClient client = new InMemoryClient(this, ClientSettings.defaults());
        clients.add(client);
        client.client.start(nowNanos);
        client.sayInPlaceOfHello(hello);
        return client;
    }

    void run(int ticks) {
        for (int i = 0; i < ticks; i++) {
            nowNanos = engine.nextTickNanos();
            engine.tick(nowNanos);
            clients.forEach(InMemoryClient::catchUp);
        }
    }

    long count(Stat stat) {
        return engine.snapshot(0).count(stat);
    }

    @Override
    public void close() {
        engine.close();
    }
}
