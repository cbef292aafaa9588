import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileNotFoundException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import plaza.engine.api.Admission;
import plaza.engine.api.Command;
import plaza.engine.api.Room;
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

/**
 * Uses every feature for games, with a room for each session. It writes down what each should see and hear in the file
 * that JOURNAL names: a line has the session's login, "view" or "event", the tick and the values, with texts in hex.
 */
public final class Eventful implements World {
    private static final Field NAME = Field.text("name", 64);
    private static final Field ID = Field.int64("id");
    private static final Field AMMO = Field.integer("ammo", 5, 999).ownerOnly();
    private static final Field SECRET = Field.text("secret", 64).ownerOnly();
    private static final Field LEVEL = Field.integer("level", -9, 9);
    private static final Field LINE = Field.text("line", 400);
    private static final Field COUNT = Field.integer("count", 0, 2000);

    private static final EntityType PLAYER = EntityType.of("player", NAME, AMMO, ID);
    private static final EntityType CHEST = EntityType.of("chest", SECRET, ID, AMMO, NAME, LEVEL);
    private static final EntityType MARK = EntityType.of("mark", LEVEL);
    private static final CommandType SAY = CommandType.of("say", LINE, ID).reliable();
    private static final CommandType WHISPER = CommandType.of("whisper", LINE, ID);
    private static final CommandType DRUM = CommandType.of("drum", COUNT).reliable();
    private static final EventType CHAT = EventType.of("chat", LINE, ID);
    private static final EventType BEAT = EventType.of("beat", COUNT);

    private static final List<String> TEXTS = List.of("", "</script><img src=x>", "\ufeff\u202e\ud83d\ude00\n\u0000");
    private static final long TEAM = 1;

    private record Player(Session session, Room room, long avatar, long chest, long ghost, long beacon) {}

    private final List<Session> sessions = new ArrayList<>();
    private final Random random = new Random(1);
    private final PrintStream journal;
    private int roomsMade;

    public Eventful() throws FileNotFoundException {
        journal = new PrintStream(System.getenv("JOURNAL"));
    }

    @Override
    public Schema declare(WorldSettings settings) {
        return Schema.of("eventful", Space.of(0, 0, 100, 100, 1), PLAYER, CHEST, MARK)
                .withCommands(SAY, WHISPER, DRUM)
                .withEvents(CHAT, BEAT);
    }

    @Override
    public void admit(Scene scene, Session session) {
        Admission admission = session.defer();
        String login = session.login();
        CompletableFuture.delayedExecutor(300, TimeUnit.MILLISECONDS).execute(() -> {
            if (login.equals("wrong")) {
                admission.refuse("no <img src=x>\u202e for you");
            } else {
                admission.accept(() -> join(scene, session));
            }
        });
    }

    private void join(Scene scene, Session session) {
        sessions.add(session);
        session.setTeams(TEAM);
        session.observeSphere(50, 50, 30, 33);
        moveToNewRoom(scene, session);
    }

    private void moveToNewRoom(Scene scene, Session session) {
        Room room = scene.room("room " + ++roomsMade);
        long avatar = room.spawn(PLAYER, 50, 50);
        long beacon = room.spawn(MARK, 90, 90);
        room.setOwner(avatar, session);
        room.set(avatar, NAME, session.name());
        room.set(avatar, ID, Long.MIN_VALUE + 1);
        room.alwaysVisible(beacon);
        session.moveTo(room);
        session.setAvatar(avatar);
        session.attach(new Player(session, room, avatar, room.spawn(CHEST, 40, 60), room.spawn(MARK, 60, 40), beacon));
    }

    @Override
    public void command(Scene scene, Session session, Command command) {
        if (command.is(DRUM)) {
            for (int i = 0; i < command.get(COUNT); i++) {
                beat(scene, session, i);
            }
        } else {
            scene.broadcast(CHAT, command.getText(LINE), command.getLong(ID));
            note(scene, session, "event", "chat " + hex(command.getText(LINE)) + " " + command.getLong(ID));
        }
    }

    @Override
    public void tick(Scene scene) {
        for (Session session : sessions) {
            if (scene.tick() % 30 == 0) {
                Room last = session.room();
                moveToNewRoom(scene, session);
                last.end();
            }
            if (scene.tick() % 5 == 0) {
                beat(scene, session, 0);
            }
            change(session.attachment(Player.class));
        }
    }

    @Override
    public void leave(Scene scene, Session session) {
        sessions.remove(session);
        session.room().end();
    }

    private void change(Player player) {
        Room room = player.room();
        long chest = player.chest();
        switch (random.nextInt(7)) {
            case 0 -> room.set(chest, SECRET, TEXTS.get(random.nextInt(TEXTS.size())));
            case 1 -> room.set(chest, NAME, TEXTS.get(random.nextInt(TEXTS.size())));
            case 2 -> room.set(chest, ID, random.nextLong());
            case 3 -> room.set(chest, LEVEL, random.nextInt(-9, 10));
            case 4 -> room.moveTo(chest, random.nextInt(35, 45), 60);
            default -> room.set(random.nextBoolean() ? chest : player.avatar(), AMMO, random.nextInt(5, 1000));
        }
        boolean isGhostSeen = room.tick() % 10 < 5;
        room.visibleTo(player.ghost(), isGhostSeen ? TEAM : ~TEAM);
        room.setOwner(chest, room.tick() % 14 < 7 ? player.session() : null);

        StringJoiner view = new StringJoiner(" ").add("avatar=" + player.avatar());
        List.of(player.avatar(), chest, player.beacon()).forEach(key -> view.add(describe(room, key)));
        if (isGhostSeen) {
            view.add(describe(room, player.ghost()));
        }
        note(room, player.session(), "view", view.toString());
    }

    private static String describe(Room room, long key) {
        StringJoiner values = new StringJoiner(",");
        values.add(key + "," + room.type(key).name() + "," + (int) room.x(key) + "," + (int) room.y(key));
        for (Field field : room.type(key).fields()) {
            if (field.isOwnerOnly() && room.owner(key).isEmpty()) {
                values.add("undefined");
            } else if (field.kind() == Field.Kind.TEXT) {
                values.add(hex(room.getText(key, field)));
            } else {
                values.add(Long.toString(room.getLong(key, field)));
            }
        }
        return values.toString();
    }

    private void beat(Scene scene, Session session, int count) {
        session.send(BEAT, count);
        note(scene, session, "event", "beat " + count);
    }

    private void note(Scene scene, Session session, String kind, String values) {
        journal.println(session.login() + " " + kind + " " + scene.tick() + " " + values);
    }

    private static String hex(String text) {
        return HexFormat.of().formatHex(text.getBytes(UTF_8));
    }
}
