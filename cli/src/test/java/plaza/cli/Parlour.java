package plaza.cli;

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

/** Guests sit in rooms of two, and each hears what is said in its room. The nested worlds each differ in one thing. */
public class Parlour implements World {
    /** It would clear a terminal, start a line and turn the writing round. */
    public static final String HOSTILE_NAME = "a\033[2J\n\u202eb\u009b\177";

    public static final long FIRST_ACCOUNT = 76561198000000001L;

    static final Field NICK = Field.text("nick", 32);
    static final Field ACCOUNT = Field.int64("account");
    static final Field COINS = Field.integer("coins", 0, 99).ownerOnly();
    static final Field LINE = Field.text("line", 100);
    static final Field TICKET = Field.int64("ticket");
    static final EntityType GUEST = EntityType.of("guest", NICK, ACCOUNT, COINS);
    static final CommandType SAY = CommandType.of("say", LINE, TICKET).reliable();
    static final EventType SAID = EventType.of("said", LINE, TICKET);

    private int guests;

    @Override
    public Schema declare(WorldSettings settings) {
        return Schema.of("parlour", Space.of(0, 0, 10, 10, 1), GUEST)
                .withCommands(SAY)
                .withEvents(SAID);
    }

    @Override
    public void admit(Scene scene, Session session) {
        Room room = scene.room("table " + guests / 2);
        long guest = room.spawn(GUEST, 1, 1);
        room.setOwner(guest, session);
        room.set(guest, NICK, nick());
        room.set(guest, ACCOUNT, FIRST_ACCOUNT + guests++);
        room.set(guest, COINS, 7);
        session.moveTo(room);
        session.setAvatar(guest);
        session.observeAll();
    }

    @Override
    public void command(Scene scene, Session session, Command command) {
        scene.broadcast(SAID, command.getText(LINE), ticket(command));
        scene.counter("lines").increment();
    }

    @Override
    public void tick(Scene scene) {}

    String nick() {
        return HOSTILE_NAME;
    }

    long ticket(Command command) {
        return command.getLong(TICKET);
    }

    /** Has one more entity, which nobody sees. */
    public static final class Haunted extends Parlour {
        @Override
        public void start(Scene scene) {
            scene.spawn(GUEST, 0, 0);
        }
    }

    /** Gives guests another name. */
    public static final class Renamed extends Parlour {
        @Override
        String nick() {
            return "ada";
        }
    }

    /** Changes the lowest bit of each event's ticket. */
    public static final class Misheard extends Parlour {
        @Override
        long ticket(Command command) {
            return super.ticket(command) ^ 1;
        }
    }

    /** Sends each guest more events at once than a session's queue holds. */
    public static final class Flooded extends Parlour {
        public static final int EVENTS = 1500;

        @Override
        public void admit(Scene scene, Session session) {
            super.admit(scene, session);
            for (long ticket = 0; ticket < EVENTS; ticket++) {
                session.send(SAID, "", ticket);
            }
        }

        @Override
        public void command(Scene scene, Session session, Command command) {}
    }
}
