package plaza.loadgen.oracle;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import plaza.engine.api.Command;
import plaza.engine.api.Observer;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;
import plaza.engine.client.Client;
import plaza.engine.client.ClientListener;
import plaza.engine.client.Frame;
import plaza.engine.client.Mirror;
import plaza.loadgen.swarm.Witness;

/**
 * Says what every mirror must hold, by brute force over all entities. It stands between a world and the engine, and
 * learns everything from the world's own calls, so it shares no code with the stages that it checks.
 */
final class Oracle implements World, Witness {
    /** How far back a client can still be playing. */
    private static final int TICKS_KEPT = 400;

    private record Entity(EntityType type, double x, double y, Map<Field, Double> values) {}

    /** For each session, the keys in its view, each with the last tick on which it was near enough to enter. */
    private record Moment(Map<Long, Entity> entities, Map<Long, Map<Long, Long>> views) {}

    private final World world;
    private final Map<Long, Entity> entities = new HashMap<>();
    private final Map<Session, Watched> sessions = new LinkedHashMap<>();
    private final Map<Long, Moment> moments = new HashMap<>();
    private final Map<Integer, Long> lastExactTick = new HashMap<>();
    private Schema schema;
    private Scene scene;
    private boolean viewsMayBeCut;
    private long admitted;
    private long framesChecked;
    private long exactFrames;

    Oracle(World world) {
        this.world = world;
    }

    /** For a run in which a budget may leave things out of a view. What is in it must still be right. */
    Oracle allowingCutViews() {
        viewsMayBeCut = true;
        return this;
    }

    long framesChecked() {
        return framesChecked;
    }

    /** The frames that owed nothing, after which the mirror had every key and value right. */
    long exactFrames() {
        return exactFrames;
    }

    long lastExactTick(int client) {
        return lastExactTick.getOrDefault(client, -1L);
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
        scene = Spy.on(Scene.class, real, this::noteWrite);
        world.start(scene);
    }

    @Override
    public void admit(Scene real, Session session) {
        // A client can have had several sessions, and the avatar tells it which one it has now.
        session.setAvatar(admitted++);
        sessions.put(session, new Watched(session));
        world.admit(scene, sessions.get(session).spy);
    }

    @Override
    public void command(Scene real, Session session, Command command) {
        world.command(scene, sessions.get(session).spy, command);
    }

    @Override
    public void leave(Scene real, Session session) {
        world.leave(scene, sessions.remove(session).spy);
    }

    @Override
    public void tick(Scene real) {
        world.tick(scene);
        Map<Long, Map<Long, Long>> views = new HashMap<>();

        sessions.values().forEach(session -> views.put(session.spy.avatar(), session.look(real.tick())));
        moments.put(real.tick(), new Moment(new HashMap<>(entities), views));
        moments.remove(real.tick() - TICKS_KEPT);
    }

    @Override
    public ClientListener follow(int id, Supplier<Client> client, ClientListener meter) {
        long[] viewBeganBy = {0};
        return Spy.on(ClientListener.class, meter, (method, arguments, result) -> {
            if (method.equals("onFrameApplied")) {
                Frame frame = (Frame) arguments[0];
                // The server forgets what a parked or absent client saw, and a drift can hide the frame that says so.
                viewBeganBy[0] = frame.fullCause() != null ? frame.tick() : viewBeganBy[0];
                check(id, client.get(), frame, viewBeganBy[0]);
            }
            return result;
        });
    }

    private void check(int id, Client client, Frame frame, long viewBeganBy) {
        Mirror mirror = client.mirror();
        Moment moment = moments.get(frame.tick());
        if (moment == null || frame.owesRecords()) {
            return;
        }
        Map<Long, Long> view = moment.views().get(client.avatar());
        String where = "Client " + id + " at tick " + frame.tick() + ": key ";
        for (long key : mirror.keys()) {
            if (!view.containsKey(key)) {
                throw new AssertionError(where + key + " is in the mirror and not in view");
            }
            checkValues(mirror, key, moment.entities().get(key), where);
        }
        long[] missing = view.entrySet().stream()
                .filter(entry -> entry.getValue() >= viewBeganBy && !mirror.contains(entry.getKey()))
                .mapToLong(Map.Entry::getKey)
                .toArray();
        if (missing.length > frame.entersOwed() && !viewsMayBeCut) {
            throw new AssertionError(
                    where + missing[0] + " is in view and not in the mirror, with " + frame.entersOwed() + " owed");
        }
        framesChecked++;
        if (missing.length == 0) {
            exactFrames++;
            lastExactTick.put(id, frame.tick());
        }
    }

    private void checkValues(Mirror mirror, long key, Entity entity, String where) {
        boolean isRight = mirror.type(key).equals(entity.type())
                && isNearest(mirror.x(key), entity.x(), schema.space().x())
                && isNearest(mirror.y(key), entity.y(), schema.space().y());
        for (Field field : entity.type().fields()) {
            isRight =
                    isRight && isNearest(mirror.get(key, field), entity.values().getOrDefault(field, 0.0), field);
        }
        if (!isRight) {
            throw new AssertionError(
                    where + key + " at " + mirror.x(key) + ", " + mirror.y(key) + " should be " + entity);
        }
    }

    private static boolean isNearest(double seen, double exact, Field field) {
        return Math.abs(seen - inside(exact, field)) <= field.step() * 0.500_001;
    }

    private static double inside(double value, Field field) {
        return Math.max(field.min(), Math.min(field.max(), value));
    }

    private Object noteWrite(String method, Object[] arguments, Object result) {
        switch (method) {
            case "spawn" -> place((Long) result, (EntityType) arguments[0], Map.of(), arguments);
            case "despawn" -> entities.remove((Long) arguments[0]);
            case "moveTo" -> {
                Entity old = entities.get((Long) arguments[0]);
                place((Long) arguments[0], old.type(), old.values(), arguments);
            }
            case "set" ->
                entities.compute((Long) arguments[0], (key, old) -> {
                    Map<Field, Double> values = new HashMap<>(old.values());
                    values.put(
                            (Field) arguments[1],
                            arguments[2] instanceof Boolean flag ? (flag ? 1.0 : 0.0) : (Double) arguments[2]);
                    return new Entity(old.type(), old.x(), old.y(), values);
                });
            default -> {}
        }
        return result;
    }

    private void place(long key, EntityType type, Map<Field, Double> values, Object[] arguments) {
        entities.put(
                key,
                new Entity(
                        type,
                        inside((Double) arguments[1], schema.space().x()),
                        inside((Double) arguments[2], schema.space().y()),
                        values));
    }

    /** One observer. Its numbers are the arguments that made it. */
    private static final class Eye {
        String kind;
        double[] numbers;
        long followed = -1;

        boolean sees(Entity entity, boolean sawIt) {
            double dx = kind.equals("observeAll") ? 0 : entity.x() - numbers[0];
            double dy = kind.equals("observeAll") ? 0 : entity.y() - numbers[1];
            return switch (kind) {
                case "observeSphere" -> dx * dx + dy * dy <= numbers[sawIt ? 3 : 2] * numbers[sawIt ? 3 : 2];
                case "observeRegion" -> dx >= 0 && dy >= 0 && entity.x() <= numbers[2] && entity.y() <= numbers[3];
                default -> true;
            };
        }
    }

    private final class Watched {
        final Session spy;
        private final List<Eye> eyes = new ArrayList<>();
        private Map<Long, Long> view = Map.of();

        Watched(Session session) {
            spy = Spy.on(
                    Session.class,
                    session,
                    (method, arguments, result) -> result instanceof Observer observer && observer.isActive()
                            ? watch(observer, method, arguments)
                            : result);
        }

        Map<Long, Long> look(long tick) {
            for (Eye eye : eyes) {
                if (entities.containsKey(eye.followed)) {
                    eye.numbers[0] = entities.get(eye.followed).x();
                    eye.numbers[1] = entities.get(eye.followed).y();
                }
            }
            Map<Long, Long> next = new HashMap<>();
            entities.forEach((key, entity) -> {
                for (Eye eye : eyes) {
                    if (eye.sees(entity, false)) {
                        next.put(key, tick);
                    } else if (view.containsKey(key) && eye.sees(entity, true)) {
                        next.putIfAbsent(key, view.get(key));
                    }
                }
            });
            view = next;
            return next;
        }

        private Observer watch(Observer observer, String kind, Object[] made) {
            Eye eye = new Eye();
            eye.kind = kind;
            eye.numbers = Stream.of(made).mapToDouble(number -> (Double) number).toArray();
            eyes.add(eye);
            return Spy.on(Observer.class, observer, (method, arguments, result) -> {
                if (method.equals("moveTo")) {
                    eye.numbers[0] = (Double) arguments[0];
                    eye.numbers[1] = (Double) arguments[1];
                    eye.followed = -1;
                } else if (method.equals("follow")) {
                    eye.followed = (Long) arguments[0];
                } else if (method.equals("remove")) {
                    eyes.remove(eye);
                }
                return result;
            });
        }
    }
}
