package plaza.loadgen.oracle;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import plaza.engine.api.Admission;
import plaza.engine.api.Command;
import plaza.engine.api.Room;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.EventType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;

/**
 * Adds to a {@link RandomWorld} all that a game needs, and changes it all at random: texts, private fields, owners, teams,
 * entities that are always visible, rooms, events and logins that take time. It falls still at a given tick.
 */
final class RandomGame implements World {
    private static final Field NAME = Field.text("name", 12);
    private static final Field ACCOUNT = Field.int64("account");
    private static final Field ARMOUR = Field.integer("armour", -3, 40);
    private static final Field AMMO = Field.integer("ammo", 1, 999).ownerOnly();
    private static final Field PLAN = Field.text("plan", 9).ownerOnly();
    private static final Field PIN = Field.int64("pin").ownerOnly();
    private static final List<EntityType> TYPES = List.of(
            EntityType.of("knight", AMMO, NAME, PLAN, ARMOUR, ACCOUNT, PIN),
            EntityType.of("chest", AMMO),
            EntityType.of("sign", NAME));
    private static final EventType CHAT = EventType.of("chat", ACCOUNT, Field.text("line", 140), ARMOUR);
    private static final EventType BELL = EventType.of("bell");
    private static final List<String> LETTERS = List.of("a", "Z", "\0", "é", "水", "🐉");

    private record Login(long dueTick, Runnable accept) {}

    private final World base;
    private final SplittableRandom random;
    private final int population;
    private final long stillFromTick;
    private final List<Long> keys = new ArrayList<>();
    private final List<Session> sessions = new ArrayList<>();
    private final List<Login> logins = new ArrayList<>();
    private Scene main;

    RandomGame(long seed, int population, long stillFromTick) {
        base = new RandomWorld(seed, population / 3 + 1, stillFromTick);
        random = new SplittableRandom(~seed);
        this.population = population + 20;
        this.stillFromTick = stillFromTick;
    }

    @Override
    public Schema declare(WorldSettings settings) {
        Schema plain = base.declare(settings);
        return Schema.of(
                        "game",
                        plain.space(),
                        Stream.concat(plain.entityTypes().stream(), TYPES.stream())
                                .toArray(EntityType[]::new))
                .withCommands(plain.commands().get(0), MessageCheck.ORDER)
                .withEvents(CHAT, BELL);
    }

    @Override
    public double cellMetres(Space space) {
        return base.cellMetres(space);
    }

    @Override
    public void start(Scene scene) {
        main = scene;
        base.start(scene);
    }

    @Override
    public void admit(Scene scene, Session session) {
        if (chance(0.5)) {
            Admission admission = session.defer();
            logins.add(new Login(scene.tick() + random.nextInt(12), () -> admission.accept(() -> join(session))));
        } else {
            join(session);
        }
    }

    @Override
    public void command(Scene scene, Session session, Command command) {
        if (command.is(MessageCheck.ORDER) && chance(0.1) && !isStill()) {
            scene.broadcast(CHAT, session.id(), command.getText(MessageCheck.WORDS), 0);
        }
    }

    /** This can come after a tick's frames, and then what it writes belongs to the next tick. */
    @Override
    public void disconnected(Scene scene, Session session) {
        for (int i = 0; i < 8 && !isStill(); i++) {
            changeSomething();
        }
    }

    @Override
    public void resumed(Scene scene, Session session) {
        session.send(BELL);
    }

    @Override
    public void leave(Scene scene, Session session) {
        sessions.remove(session);
        base.leave(scene, session);
    }

    @Override
    public void tick(Scene scene) {
        base.tick(scene);
        logins.stream()
                .filter(login -> login.dueTick() == scene.tick())
                .forEach(login -> login.accept().run());
        logins.removeIf(login -> login.dueTick() == scene.tick());
        if (isStill()) {
            return;
        }
        if (chance(0.01)) {
            main.room("room " + random.nextInt(3)).end();
        }
        keys.removeIf(key -> !scene.isAlive(key));
        while (keys.size() < population) {
            keys.add(anyRoom().spawn(pick(TYPES), anywhere(), anywhere()));
        }
        // In a lull, a change that went astray is not covered up by the next.
        int changes = scene.tick() % 120 < 80 ? population / 2 : chance(0.05) ? 2 * population : random.nextInt(3);
        for (int i = 0; i < changes; i++) {
            changeSomething();
        }
        if (chance(0.02)) {
            // For all at once, this is more than a small frame holds.
            keys.stream()
                    .filter(scene::isAlive)
                    .forEach(key -> scene.type(key).fields().forEach(field -> write(key, field)));
        }
        for (int i = chance(0.002) ? 1100 : 0; i > 0 && !sessions.isEmpty(); i--) {
            sessions.get(0).send(BELL);
        }
        sessions.forEach(this::stir);
    }

    private void join(Session session) {
        if (chance(0.2)) {
            session.observeAll();
        }
        base.admit(main, session);
        sessions.add(session);
        session.setTeams(anyTeams());
        session.moveTo(anyRoom());
        session.send(BELL);
    }

    private void stir(Session session) {
        if (chance(0.01)) {
            session.setTeams(anyTeams());
        }
        if (chance(0.005)) {
            session.moveTo(anyRoom());
        }
        if (chance(0.05)) {
            sendSomething(session);
        }
    }

    private void sendSomething(Session session) {
        Object[] values = {random.nextLong(), text(chance(0.1) ? 80 : 5), random.nextInt(-3, 41)};
        switch (random.nextInt(4)) {
            case 0 -> session.send(CHAT, values);
            case 1 -> anyRoom().broadcast(CHAT, values);
            case 2 -> anyRoom().broadcastTo(anyTeams(), CHAT, values);
            default -> anyRoom().emit(CHAT, anywhere(), anywhere(), random.nextDouble(80), values);
        }
    }

    private void changeSomething() {
        long key = keys.isEmpty() ? -1 : pick(keys);
        if (!main.isAlive(key)) {
            return;
        }
        switch (random.nextInt(20)) {
            case 0 -> main.despawn(key);
            case 1, 2 -> main.setOwner(key, sessions.isEmpty() || chance(0.2) ? null : pick(sessions));
            case 3 -> main.visibleTo(key, chance(0.5) ? Scene.EVERYONE : anyTeams());
            case 4 -> main.alwaysVisible(key, chance(0.15));
            case 5 -> ask(key);
            case 6 -> main.moveTo(key, anywhere(), anywhere());
            case 7, 8, 9, 10, 11, 12 ->
                main.moveTo(key, main.x(key) + random.nextDouble(-2, 2), main.y(key) + random.nextDouble(-2, 2));
            default -> write(key, pick(main.type(key).fields()));
        }
    }

    private void write(long key, Field field) {
        switch (field.kind()) {
            case TEXT -> main.set(key, field, text(8));
            case INT64 -> main.set(key, field, random.nextLong());
            default -> main.set(key, field, random.nextLong((long) field.min(), (long) field.max()));
        }
    }

    /** The oracle checks each answer. */
    private void ask(long key) {
        main.owner(key);
        if (chance(5.0 / population)) {
            Room room = anyRoom();
            room.near(
                    main.x(key),
                    main.y(key),
                    random.nextDouble(60),
                    TYPES.subList(0, random.nextInt(3)).toArray(EntityType[]::new));
            room.sessions();
            room.entityCount();
        }
    }

    private String text(int mostLetters) {
        return Stream.generate(() -> pick(LETTERS))
                .limit(random.nextInt(mostLetters))
                .collect(Collectors.joining());
    }

    private Room anyRoom() {
        return main.room(chance(0.5) ? "" : "room " + random.nextInt(3));
    }

    /** Any of three, of which one is the sign bit. */
    private long anyTeams() {
        return Long.rotateRight(random.nextInt(8), 1);
    }

    private double anywhere() {
        return random.nextDouble(-100, 50);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private boolean isStill() {
        return main.tick() >= stillFromTick;
    }

    private boolean chance(double probability) {
        return random.nextDouble() < probability;
    }
}
