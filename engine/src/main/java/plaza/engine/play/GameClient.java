package plaza.engine.play;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.EventType;
import plaza.engine.catalog.Schema;
import plaza.engine.client.Client;
import plaza.engine.client.ClientSettings;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.uplink.PolledUplink;

/**
 * A player's connection to a server. It reconnects and resumes by itself, and is polled from the game loop:
 *
 * <pre>{@code
 * try (GameClient client = GameClient.connect("ws://127.0.0.1:7700/")) {
 *     client.onJoin(() -> client.send("say", "Hello!"));
 *     while (client.poll()) {
 *         client.entities().forEach(entity -> draw(entity.type(), entity.x(), entity.y()));
 *     }
 * }
 * }</pre>
 *
 * <p>The view changes and listeners are called only inside {@link #poll}, on its thread. A listener may send and close,
 * and what it throws comes out of {@code poll}. Each {@code on} method gives a {@link Runnable} that removes the listener. A
 * name that the server has not declared throws {@link plaza.engine.text.InputException}.
 */
public final class GameClient implements AutoCloseable {
    private final ClientDriver driver;
    private final Listeners listeners;

    GameClient(ClientSettings settings, PolledUplink uplink) {
        driver = new ClientDriver(settings, uplink);
        listeners = driver.listeners;
    }

    /** Starts to connect to a {@code ws}, {@code wss}, {@code tcp} or {@code udp} URL, and returns at once. */
    public static GameClient connect(String url) {
        return connect(url, ClientSettings.defaults());
    }

    /** The same, with a name, credentials or another playout delay. */
    public static GameClient connect(String url, ClientSettings settings) {
        return to(url).connect(settings);
    }

    /** Prepares a connection that needs headers, or certificates of your own. */
    public static Connector to(String url) {
        return new Connector(url);
    }

    /**
     * Takes in what has come, calls the listeners, and moves the entities to this instant. Call it before each picture. It
     * never blocks, and gives false once the client has ended for good.
     */
    public boolean poll() {
        driver.poll();
        return state() != Client.State.CLOSED;
    }

    /** Where the client stands with its server. */
    public Client.State state() {
        return driver.client.state();
    }

    /** Why a connection last ended or failed, if one has. */
    public Optional<Disconnection> lastDisconnection() {
        return Optional.ofNullable(driver.lastDisconnection);
    }

    /** What the server declared, once it has welcomed the client. */
    public Optional<Schema> schema() {
        return Optional.ofNullable(driver.schema());
    }

    /** The entities in view, in no order. The collection follows the view, so copy it to keep it past a poll. */
    public Collection<Entity> entities() {
        return driver.view.all();
    }

    /** The entities in view that are of one type. */
    public List<Entity> entities(String type) {
        schema().ifPresent(schema -> Names.find("entity type", type, schema.entityTypes(), EntityType::name));
        return entities().stream().filter(entity -> entity.type().equals(type)).toList();
    }

    /** The entity with this key, if it is in view. */
    public Optional<Entity> entity(long key) {
        return Optional.ofNullable(driver.view.get(key));
    }

    /** The client's own entity, if it has one and that is in view. */
    public Optional<Entity> avatar() {
        return Optional.ofNullable(driver.avatar());
    }

    /**
     * Sends a command, with a number, a boolean or a string for each argument in order, and says whether it is on its way.
     * Without a connection it is not. A reliable command waits out a reconnection, so it fails only before the first
     * welcome, after the end, or when 256 wait already.
     */
    public boolean send(String command, Object... arguments) {
        Schema schema = driver.schema();
        if (schema == null) {
            return false;
        }
        CommandType type = Names.find("command", command, schema.commands(), CommandType::name);
        if (arguments.length != type.arguments().size()) {
            throw new IllegalArgumentException("%s takes a value for each of %s, and was given %s."
                    .formatted(command, type.arguments(), arguments.length));
        }
        return driver.send(type, Arrays.asList(arguments));
    }

    /** Listens for a new session: the first, and any that follows one which could not be resumed. Its view is yet to come. */
    public Runnable onJoin(Runnable listener) {
        return listeners.welcomes.listen(isResumed -> {
            if (!isResumed) {
                listener.run();
            }
        });
    }

    /** Listens for a return to the same session, after a lost connection. */
    public Runnable onResume(Runnable listener) {
        return listeners.welcomes.listen(isResumed -> {
            if (isResumed) {
                listener.run();
            }
        });
    }

    /** Listens for entities that come into view. */
    public Runnable onEnter(Consumer<Entity> listener) {
        return listeners.enters.listen(listener);
    }

    /** Listens for entities that go out of view. When a connection is lost they all do, and enter again after it. */
    public Runnable onLeave(Consumer<Entity> listener) {
        return listeners.leaves.listen(listener);
    }

    /** Listens for all the world's events, each at its instant. */
    public Runnable onEvent(Consumer<Values> listener) {
        return listeners.events.listen(listener);
    }

    /** Listens for the events of one type. */
    public Runnable onEvent(String type, Consumer<Values> listener) {
        checkWhenKnown(schema -> Names.find("event", type, schema.events(), EventType::name));
        return onEvent(event -> {
            if (event.type().equals(type)) {
                listener.accept(event);
            }
        });
    }

    /** Listens for counts of events that were given up, because the client was too far behind. */
    public Runnable onEventsMissed(LongConsumer listener) {
        return listeners.missedEvents.listen(listener::accept);
    }

    /** Listens for the end of each connection and for each attempt that fails, but not for {@link #close}. */
    public Runnable onClose(Consumer<Disconnection> listener) {
        return listeners.disconnections.listen(listener);
    }

    /**
     * Predicts a command that stays in force until the next held one, such as "run this way" and "stop". The avatar's
     * {@link Entity#x} and {@link Entity#y} then answer it at once, and are corrected smoothly where the server disagrees.
     */
    public void predictHeld(String command, Motion motion) {
        checkWhenKnown(schema -> Names.find("command", command, schema.commands(), CommandType::name));
        driver.prediction.heldByName.put(command, motion);
    }

    /** Predicts a command that moves the avatar once, such as a step. */
    public void predictOnce(String command, Displacement rule) {
        checkWhenKnown(schema -> Names.find("command", command, schema.commands(), CommandType::name));
        driver.prediction.onceByName.put(command, rule);
    }

    /** Sets how far, in place of 4 m, an entity must suddenly move in one frame to be shown jumping and not sliding. */
    public void setTeleportMetres(double metres) {
        if (!(metres >= 0)) {
            throw new IllegalArgumentException("A teleport cannot be " + metres + " m. Give 0 or more.");
        }
        driver.teleportMetres = metres;
    }

    /** Ends the session for good, and waits up to a second for the server to answer. No listener is called after it. */
    @Override
    public void close() {
        driver.close();
    }

    boolean hasView() {
        return driver.client.isInSync();
    }

    private void checkWhenKnown(Consumer<Schema> check) {
        schema().ifPresent(check);
        onJoin(() -> schema().ifPresent(check));
    }
}
