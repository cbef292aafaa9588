package plaza.engine.play;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import plaza.engine.api.Scene;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.client.ClientSettings;
import plaza.engine.internal.Engine;
import plaza.engine.internal.EngineEnvironment;
import plaza.engine.internal.wire.Close;
import plaza.engine.options.EngineOptions;

/**
 * Runs a world and its clients inside a test, with no sockets or threads, on a clock that moves only when it is told to.
 * The same test always runs the same way. It polls its clients itself, and works with any test framework.
 *
 * <pre>{@code
 * try (TestServer server = TestServer.start(new Arena())) {
 *     GameClient ada = server.join("ada");
 *     ada.send("shoot", 0);
 *     server.advance(1);
 *     assertEquals(19, ada.avatar().orElseThrow().get("ammo"));
 * }
 * }</pre>
 */
public final class TestServer implements AutoCloseable {
    /** How long to wait for a condition, on the virtual clock. */
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final ArrangedWorld world;
    private final Engine engine;
    private final Map<GameClient, VirtualUplink> uplinkByClient = new LinkedHashMap<>();
    private final List<String> warnings = new ArrayList<>();
    private long nowNanos;
    private long latencyNanos;

    private TestServer(World tested, WorldSettings settings, EngineOptions options) {
        world = new ArrangedWorld(tested);
        engine = new Engine(
                world,
                settings,
                options.with("Workers", "1"),
                new EngineEnvironment(() -> 0, new SplittableRandom(settings.seed()), warnings::add, () -> {}, ""));
    }

    /** Starts a world with the default settings and options. */
    public static TestServer start(World world) {
        return start(world, WorldSettings.defaults(), EngineOptions.defaults());
    }

    /** Starts a world with these. Whatever the options say, there is one worker. */
    public static TestServer start(World world, WorldSettings settings, EngineOptions options) {
        return new TestServer(world, settings, options);
    }

    /**
     * Adds a client, and advances until it has its first view. It has no playout delay, so it sees each tick as that
     * arrives. Throws {@link AssertionError} if it is turned away.
     */
    public GameClient join(String name) {
        GameClient client = connect(ClientSettings.defaults().withName(name).withPlayoutDelay(Duration.ZERO));
        advanceUntil(() -> client.hasView() || client.lastDisconnection().isPresent());
        if (!client.hasView()) {
            throw failure(name + " could not join: "
                    + client.lastDisconnection().orElseThrow().reason() + ".");
        }
        return client;
    }

    /** Adds a client with these settings, as {@link GameClient#connect} would. It joins as the clock advances. */
    public GameClient connect(ClientSettings settings) {
        VirtualUplink uplink = new VirtualUplink(engine, () -> nowNanos, () -> latencyNanos);
        GameClient client = new GameClient(settings.withSeed(uplinkByClient.size()), uplink);
        uplinkByClient.put(client, uplink);
        return client;
    }

    /** Runs this many ticks, and polls each client after each. What the world's tick or a listener throws comes out of here. */
    public void advance(int ticks) {
        if (ticks < 0) {
            throw new IllegalArgumentException("The clock cannot go back. Give 0 or more ticks.");
        }
        for (int i = 0; i < ticks; i++) {
            nowNanos = engine.nextTickNanos();
            uplinkByClient.values().forEach(VirtualUplink::deliverToServer);
            engine.tick(nowNanos);
            pollClients();
        }
    }

    /** Moves the clock on by a time, which may end between two ticks. */
    public void advance(Duration time) {
        long endNanos = nowNanos + nanosOf(time);
        while (engine.nextTickNanos() <= endNanos) {
            advance(1);
        }
        nowNanos = endNanos;
        pollClients();
    }

    /** Runs ticks until something holds. Throws {@link AssertionError} if it does not within a minute of the virtual clock. */
    public void advanceUntil(BooleanSupplier condition) {
        long endNanos = nowNanos + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            if (nowNanos >= endNanos) {
                throw failure("The condition did not hold within a minute of ticks.");
            }
            advance(1);
        }
    }

    /** Runs one tick, in which an action has the main room's scene just before {@link World#tick} does. */
    public void arrange(Consumer<Scene> action) {
        world.beforeNextTick(action);
        advance(1);
    }

    /** Delays every message from now on by this much, in each direction. */
    public void setLatency(Duration oneWay) {
        latencyNanos = nanosOf(oneWay);
    }

    /** Cuts a client's connection, with all that is on its way. The client reconnects as the clock advances. */
    public void cut(GameClient client) {
        VirtualUplink uplink = uplinkByClient.get(client);
        if (uplink == null) {
            throw new IllegalArgumentException("That client is another server's. Give one from join() or connect().");
        }
        uplink.cut();
        client.poll();
    }

    /** What a server would have logged so far, such as an exception from {@link World#command}. */
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** Closes the clients, has every session {@link World#leave}, and stops the world. */
    @Override
    public void close() {
        uplinkByClient.keySet().forEach(GameClient::close);
        engine.closeSessions(new Close(Close.SHUTTING_DOWN, "the server is shutting down"));
        engine.close();
    }

    /** A listener may add a client. */
    private void pollClients() {
        List.copyOf(uplinkByClient.keySet()).forEach(GameClient::poll);
    }

    private AssertionError failure(String what) {
        return new AssertionError(warnings.isEmpty() ? what : what + " The server warned: " + warnings);
    }

    private static long nanosOf(Duration time) {
        if (time.isNegative()) {
            throw new IllegalArgumentException("The time " + time + " is negative. Give 0 or more.");
        }
        return time.toNanos();
    }
}
