package plaza.engine.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import plaza.engine.api.Command;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.EventType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;

/** A world with every kind of declaration, which a test moves by hand between ticks. */
final class ScriptedGame implements World {
    static final Field NAME = Field.text("name", 8);
    static final Field ACCOUNT = Field.int64("account");
    static final Field AMMO = Field.integer("ammo", 0, 999).ownerOnly();
    static final EntityType PLAYER = EntityType.of("player", NAME, ACCOUNT, AMMO);
    static final CommandType SAY = CommandType.of("say", NAME).reliable();
    static final EventType CHAT = EventType.of("chat", NAME);
    static final Space SPACE = Space.of(0, 0, 1000, 1000, 1);

    final List<Session> sessions = new ArrayList<>();
    final List<String> calls = new ArrayList<>();
    Consumer<Session> onAdmit = session -> session.observeSphere(0, 0, 50, 60);
    Scene scene;

    private final Schema schema;

    ScriptedGame() {
        this(Schema.of("game", SPACE, PLAYER).withCommands(SAY).withEvents(CHAT));
    }

    ScriptedGame(Schema schema) {
        this.schema = schema;
    }

    /** Code of this world's that is in none of its hooks. */
    static Runnable noteStack(List<StackTraceElement[]> stacks) {
        return () -> stacks.add(new Throwable().getStackTrace());
    }

    @Override
    public Schema declare(WorldSettings settings) {
        return schema;
    }

    @Override
    public void start(Scene main) {
        scene = main;
    }

    @Override
    public void tick(Scene main) {}

    @Override
    public void admit(Scene main, Session session) {
        sessions.add(session);
        onAdmit.accept(session);
    }

    @Override
    public void command(Scene room, Session session, Command command) {
        calls.add("say " + command.getText(NAME));
    }

    @Override
    public void disconnected(Scene room, Session session) {
        calls.add("disconnected");
    }

    @Override
    public void resumed(Scene room, Session session) {
        calls.add("resumed");
    }

    @Override
    public void leave(Scene room, Session session) {
        calls.add("leave");
    }
}
