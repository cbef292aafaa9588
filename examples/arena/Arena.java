import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.NullMarked;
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

/** A shooter for two teams, in matches of 16. Try it with {@code plaza simulate --world Arena.java}. */
@NullMarked
public final class Arena implements World {
    static final Field NAME = Field.text("name", 32);
    static final Field TEAM = Field.integer("team", 0, 1);
    static final Field HEALTH = Field.integer("health", 0, 100);
    static final Field AMMO = Field.integer("ammo", 0, 99).ownerOnly();
    static final Field CLOAKED = Field.bool("cloaked");
    static final Field AWAY = Field.bool("away");
    static final Field POINTS = Field.integer("points", 0, 1000);
    static final Field ANGLE = Field.decimal("angle", -2 * Math.PI, 2 * Math.PI, 0.01);
    static final Field LINE = Field.text("line", 200);
    static final Field VICTIM = Field.text("victim", 32);

    /** Which of a player's {@code shoot} commands an event answers, counted from 1. */
    static final Field SHOT = Field.int64("shot");

    static final EntityType PLAYER = EntityType.of("player", NAME, TEAM, HEALTH, AMMO, CLOAKED, AWAY);
    static final EntityType BULLET = EntityType.of("bullet", TEAM);
    static final EntityType AMMO_BOX = EntityType.of("ammo_box");
    static final EntityType CLOAK = EntityType.of("cloak");
    static final EntityType SCORE = EntityType.of("score", TEAM, POINTS);

    static final CommandType MOVE = CommandType.of("move", ANGLE);
    static final CommandType STOP = CommandType.of("stop").reliable();
    static final CommandType SHOOT = CommandType.of("shoot", ANGLE).reliable();
    static final CommandType SAY = CommandType.of("say", LINE).reliable();

    static final EventType CHAT = EventType.of("chat", NAME, LINE);
    static final EventType HIT = EventType.of("hit", SHOT);
    static final EventType MISS = EventType.of("miss", SHOT);
    static final EventType KILL = EventType.of("kill", NAME, VICTIM);
    static final EventType EXPLOSION = EventType.of("explosion", TEAM);
    static final EventType VICTORY = EventType.of("victory", TEAM);

    private static final int MATCH_SIZE = 16;
    private static final int POINTS_TO_WIN = 50;
    private static final int PICKUPS = 12;
    private static final int DAMAGE = 25;
    private static final int AMMO_PER_BOX = 20;
    private static final double SIDE_METRES = 150;
    private static final double VIEW_METRES = 60;
    private static final double BODY_METRES = 2;
    private static final double RANGE_METRES = 30;
    private static final double RUN_METRES_PER_SECOND = 8;
    private static final double BULLET_METRES_PER_SECOND = 160;
    private static final double CLOAK_SECONDS = 6;
    private static final double LOGIN_SECONDS = 0.25;

    private record Login(Session session, Admission admission, double dueSeconds) {}

    private final Deque<Login> logins = new ArrayDeque<>();
    private final List<Match> matches = new ArrayList<>();
    private final Random random = new Random();
    private int matchesBegun;

    @Override
    public Schema declare(WorldSettings settings) {
        random.setSeed(settings.seed());
        Space space = Space.of(0, 0, SIDE_METRES, SIDE_METRES, 0.1);
        return Schema.of("arena", space, PLAYER, BULLET, AMMO_BOX, CLOAK, SCORE)
                .withCommands(MOVE, STOP, SHOOT, SAY)
                .withEvents(CHAT, HIT, MISS, KILL, EXPLOSION, VICTORY);
    }

    /** A match has so few entities that one cell holds them all. */
    @Override
    public double cellMetres(Space space) {
        return SIDE_METRES;
    }

    /**
     * A real game would ask its account service, and answer from that thread. This one takes anybody after a wait that
     * is counted in ticks, so that a simulation can be repeated.
     */
    @Override
    public void admit(Scene scene, Session session) {
        logins.add(new Login(session, session.defer(), seconds(scene) + LOGIN_SECONDS));
    }

    @Override
    public void tick(Scene scene) {
        while (!logins.isEmpty() && logins.element().dueSeconds() <= seconds(scene)) {
            Login login = logins.remove();
            login.admission().accept(() -> matchWithFreePlace(scene).join(login.session()));
        }
        matches.forEach(Match::tick);
    }

    @Override
    public void command(Scene scene, Session session, Command command) {
        Player player = session.attachment(Player.class);
        if (command.is(MOVE)) {
            player.run(command.get(ANGLE), RUN_METRES_PER_SECOND);
        } else if (command.is(STOP)) {
            player.run(0, 0);
        } else if (command.is(SHOOT)) {
            player.shoot(command.get(ANGLE));
        } else if (command.is(SAY)) {
            scene.broadcast(CHAT, player.name(), command.getText(LINE));
        }
    }

    @Override
    public void disconnected(Scene scene, Session session) {
        session.attachment(Player.class).run(0, 0);
        scene.set(session.avatar(), AWAY, true);
    }

    @Override
    public void resumed(Scene scene, Session session) {
        scene.set(session.avatar(), AWAY, false);
    }

    @Override
    public void leave(Scene scene, Session session) {
        Player player = session.attachment(Player.class);
        player.match.remove(player);
    }

    private Match matchWithFreePlace(Scene scene) {
        for (Match match : matches) {
            if (match.players.size() < MATCH_SIZE) {
                return match;
            }
        }
        Match match = new Match(scene.room("match " + ++matchesBegun));
        matches.add(match);
        return match;
    }

    private static double seconds(Scene scene) {
        return scene.tick() * scene.tickSeconds();
    }

    /** One room, with its players, bullets, pickups and scores. */
    private final class Match {
        final Room room;
        final List<Player> players = new ArrayList<>();
        final List<Bullet> bullets = new ArrayList<>();
        private final long[] scores = new long[2];

        Match(Room room) {
            this.room = room;
            for (int team = 0; team < scores.length; team++) {
                scores[team] = room.spawn(SCORE, 0, 0);
                room.set(scores[team], TEAM, team);
                room.alwaysVisible(scores[team]);
            }
            for (int i = 0; i < PICKUPS; i++) {
                scatter(room.spawn(i % 4 == 0 ? CLOAK : AMMO_BOX, 0, 0));
            }
        }

        void join(Session session) {
            long inFirstTeam = players.stream().filter(other -> other.team == 0).count();
            Player player = new Player(this, session, 2 * inFirstTeam <= players.size() ? 0 : 1);
            players.add(player);
            session.attach(player);
            session.moveTo(room);
            session.setTeams(1L << player.team);
            session.setAvatar(player.key);
            session.observeSphere(0, 0, VIEW_METRES, 1.1 * VIEW_METRES).follow(player.key);
            room.broadcast(CHAT, "arena", player.name() + " has joined");
        }

        void remove(Player player) {
            players.remove(player);
            room.despawn(player.key);
            if (players.isEmpty()) {
                room.end();
                matches.remove(this);
            }
        }

        void tick() {
            players.forEach(Player::tick);
            bullets.removeIf(bullet -> !bullet.fly());
        }

        void score(int team) {
            room.set(scores[team], POINTS, room.get(scores[team], POINTS) + 1);
            if (room.get(scores[team], POINTS) == POINTS_TO_WIN) {
                room.broadcast(VICTORY, team);
                room.counter("victories").increment();
                for (long score : scores) {
                    room.set(score, POINTS, 0);
                }
            }
        }

        void scatter(long key) {
            room.moveTo(key, random.nextDouble(SIDE_METRES), random.nextDouble(SIDE_METRES));
        }

        /** Moves an entity as far as the walls allow. */
        void advance(long key, double angle, double metres) {
            room.moveTo(
                    key,
                    Math.max(0, Math.min(SIDE_METRES, room.x(key) + metres * Math.cos(angle))),
                    Math.max(0, Math.min(SIDE_METRES, room.y(key) + metres * Math.sin(angle))));
        }

        long[] touching(long key, EntityType... types) {
            return room.near(room.x(key), room.y(key), BODY_METRES, types);
        }
    }

    /** A session's avatar, and what the game knows of it that clients need not see. */
    private static final class Player {
        final Match match;
        final Session session;
        final int team;
        final long key;
        private final Room room;
        private double angle;
        private double metresPerSecond;
        private double cloakedUntilSeconds;
        private long shots;

        Player(Match match, Session session, int team) {
            this.match = match;
            this.session = session;
            this.team = team;
            room = match.room;
            key = room.spawn(PLAYER, 0, 0);
            room.setOwner(key, session);
            room.set(key, NAME, session.name().isBlank() ? "guest" : session.name());
            room.set(key, TEAM, team);
            respawn();
        }

        String name() {
            return room.getText(key, NAME);
        }

        void run(double newAngle, double newMetresPerSecond) {
            angle = newAngle;
            metresPerSecond = newMetresPerSecond;
        }

        void tick() {
            match.advance(key, angle, metresPerSecond * room.tickSeconds());
            for (long pickup : match.touching(key, AMMO_BOX, CLOAK)) {
                if (room.type(pickup).equals(CLOAK)) {
                    cloakedUntilSeconds = seconds(room) + CLOAK_SECONDS;
                } else {
                    room.set(key, AMMO, AMMO.clamp(room.get(key, AMMO) + AMMO_PER_BOX));
                }
                match.scatter(pickup);
            }
            boolean isCloaked = seconds(room) < cloakedUntilSeconds;
            room.set(key, CLOAKED, isCloaked);
            room.visibleTo(key, isCloaked ? session.teams() : Scene.EVERYONE);
        }

        /** Every shot is answered with a hit or a miss. It also gives a cloaked player away. */
        void shoot(double aim) {
            shots++;
            if (room.get(key, AMMO) == 0) {
                session.send(MISS, shots);
            } else {
                room.set(key, AMMO, room.get(key, AMMO) - 1);
                cloakedUntilSeconds = 0;
                match.bullets.add(new Bullet(this, shots, aim));
            }
        }

        void takeHit(String shooter, int shootersTeam) {
            room.set(key, HEALTH, room.get(key, HEALTH) - DAMAGE);
            if (room.get(key, HEALTH) == 0) {
                room.emit(EXPLOSION, room.x(key), room.y(key), VIEW_METRES, team);
                room.broadcast(KILL, shooter, name());
                room.counter("kills").increment();
                match.score(shootersTeam);
                respawn();
            }
        }

        private void respawn() {
            match.scatter(key);
            room.set(key, HEALTH, HEALTH.max());
            room.set(key, AMMO, AMMO_PER_BOX);
        }
    }

    /** A shot on its way. */
    private static final class Bullet {
        private final Player shooter;
        private final long shot;
        private final double angle;
        private final Room room;
        private final long key;
        private double flownMetres;

        Bullet(Player shooter, long shot, double angle) {
            this.shooter = shooter;
            this.shot = shot;
            this.angle = angle;
            room = shooter.match.room;
            key = room.spawn(BULLET, room.x(shooter.key), room.y(shooter.key));
            room.set(key, TEAM, shooter.team);
        }

        /** Flies for a tick, in steps too short to pass through a player, and says whether it flies on. */
        boolean fly() {
            if (!room.isAlive(shooter.key)) {
                room.despawn(key);
                return false;
            }
            double untilMetres = Math.min(RANGE_METRES, flownMetres + BULLET_METRES_PER_SECOND * room.tickSeconds());
            while (flownMetres < untilMetres) {
                flownMetres += BODY_METRES;
                shooter.match.advance(key, angle, BODY_METRES);
                for (long body : shooter.match.touching(key, PLAYER)) {
                    Player victim = room.owner(body).orElseThrow().attachment(Player.class);
                    if (victim.team != shooter.team) {
                        victim.takeHit(shooter.name(), shooter.team);
                        end(HIT);
                        return false;
                    }
                }
            }
            if (flownMetres >= RANGE_METRES) {
                end(MISS);
            }
            return flownMetres < RANGE_METRES;
        }

        private void end(EventType outcome) {
            shooter.session.send(outcome, shot);
            room.despawn(key);
        }
    }
}
