package plaza.engine.play;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.Field;
import plaza.engine.client.ClientSettings;
import plaza.engine.internal.Engine;
import plaza.engine.internal.EngineEnvironment;
import plaza.engine.internal.http.ViewerPage;
import plaza.engine.options.EngineOptions;
import plaza.loadgen.spec.worlds.Erratic;
import plaza.loadgen.spec.worlds.Town;

/**
 * Plays worlds with the Java client on a virtual clock, and writes each session into a folder as JSON: what arrived, what
 * was sent, and what the client showed. Every link is cut once, and later falls silent. It also writes
 * /client.js there.
 */
public final class Recorder {
    private static final long MILLI_NANOS = 1_000_000;
    private static final int STEP_MILLIS = 5;
    private static final int CUT_AT_MILLIS = 12_000;
    private static final int SILENT_AT_MILLIS = 18_000;
    private static final int END_MILLIS = 25_000;
    private static final int SILENCE_LIMIT_MILLIS = 2_002;
    private static final int LONGEST_REST_MILLIS = 600;

    /** Predictions depend on when a frame is played, so they are made only by a client that is polled at every step. */
    private record Conditions(int wire, int rivals, int jitterMillis, int longestPollMillis, boolean predicts) {}

    private final Random random = new Random(1);
    private final Conditions conditions;
    private final Engine engine;
    private long nowNanos;

    private Recorder(World world, WorldSettings settings, Conditions conditions) {
        this.conditions = conditions;
        engine = new Engine(
                world,
                settings,
                EngineOptions.defaults().with("Workers", "1"),
                new EngineEnvironment(() -> 0, new SplittableRandom(1), System.err::println, () -> {}, ""));
    }

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        Path folder = Path.of(args[0]);
        Files.writeString(folder.resolve("client.js"), ViewerPage.clientModule());
        WorldSettings usual = WorldSettings.defaults();
        WorldSettings small = new WorldSettings(1, 100, null, 20);
        for (int wire = 1; wire <= 2; wire++) {
            World arena = (World) Class.forName("Arena").getConstructor().newInstance();
            new Recorder(arena, usual, new Conditions(wire, 7, 120, STEP_MILLIS, true))
                    .write(folder.resolve("arena-" + wire + ".json"));
        }
        new Recorder(Town.standard(), small, new Conditions(1, 0, 0, 80, false)).write(folder.resolve("town-1.json"));
        new Recorder(Town.standard().withDistanceTiers(), small, new Conditions(2, 0, 60, 150, false))
                .write(folder.resolve("tiers-2.json"));
        new Recorder(new Erratic(), small, new Conditions(2, 0, 60, 80, false)).write(folder.resolve("erratic-2.json"));
        new Recorder(new Track(), usual, new Conditions(1, 0, 30, STEP_MILLIS, true))
                .write(folder.resolve("track-1.json"));
        new Recorder(new Track(), usual, new Conditions(2, 0, 30, 20, false)).write(folder.resolve("track-2.json"));
    }

    private void write(Path file) throws IOException {
        ClientSettings settings =
                ClientSettings.defaults().withWire(conditions.wire()).withSeed(1);
        List<VirtualUplink> links = new ArrayList<>();
        List<GameClient> rivals = new ArrayList<>();
        for (int i = 0; i < conditions.rivals(); i++) {
            links.add(new VirtualUplink(engine, () -> nowNanos, () -> 0));
            rivals.add(new GameClient(settings.withName("rival \ud83d\ude00 " + i), links.get(i)));
        }
        VirtualUplink link = new VirtualUplink(engine, () -> nowNanos, this::latencyNanos);
        links.add(link);
        RecordedClient recorded =
                new RecordedClient(settings.withSilenceLimit(Duration.ofMillis(SILENCE_LIMIT_MILLIS)), link);
        if (conditions.predicts()) {
            recorded.client.onJoin(() -> predict(recorded.client));
        }
        for (int millis = 0, pollMillis = 0, commandMillis = 0; millis < END_MILLIS; millis += STEP_MILLIS) {
            nowNanos = millis * MILLI_NANOS;
            if (engine.nextTickNanos() <= nowNanos) {
                links.forEach(VirtualUplink::deliverToServer);
                engine.tick(nowNanos);
                for (GameClient rival : rivals) {
                    rival.poll();
                    if (random.nextInt(8) == 0) {
                        play(rival, (type, arguments) -> rival.send(type.name(), arguments.toArray()));
                    }
                }
            }
            if (millis == CUT_AT_MILLIS) {
                link.cut();
            } else if (millis == SILENT_AT_MILLIS) {
                recorded.silenceConnection();
            }
            if (millis >= pollMillis) {
                pollMillis = millis + 1 + random.nextInt(conditions.longestPollMillis());
                recorded.update();
                if (millis >= commandMillis) {
                    commandMillis = millis + random.nextInt(random.nextBoolean() ? 30 : LONGEST_REST_MILLIS);
                    play(recorded.client, recorded::send);
                }
            }
        }
        engine.close();
        Map<String, Object> recording = Map.of(
                "silenceLimitMillis", SILENCE_LIMIT_MILLIS, "predicts", conditions.predicts(), "steps", recorded.steps);
        new ObjectMapper().writeValue(file.toFile(), recording);
    }

    /** The route gets longer part of the way through. */
    private long latencyNanos() {
        int routeMillis = conditions.jitterMillis() > 0 && nowNanos > 1_000 * MILLI_NANOS ? 70 : 50;
        return (routeMillis + STEP_MILLIS * random.nextInt(1 + conditions.jitterMillis() / STEP_MILLIS)) * MILLI_NANOS;
    }

    /** The server overrules some of these: the track has a wall, and the arena has no recoil. */
    private static void predict(GameClient client) {
        client.predictHeld("stop", (at, stop, seconds) -> at);
        if (client.schema().orElseThrow().name().equals("track")) {
            client.predictHeld("run", (at, run, seconds) -> at.plus(run.get("speed") * seconds, 0));
            client.predictOnce("hop", (at, hop) -> at.plus(hop.get("metres"), 0));
        } else {
            client.predictHeld(
                    "move",
                    (at, move, seconds) -> at.plus(
                            8 * seconds * Math.cos(move.get("angle")), 8 * seconds * Math.sin(move.get("angle"))));
            client.predictOnce("shoot", (at, shoot) -> at.plus(-0.5 * Math.cos(shoot.get("angle")), 0));
        }
    }

    /** Sends any command but one that ends the session. An angle points at the nearest other player, so that there are fights. */
    private void play(GameClient client, BiConsumer<CommandType, List<Object>> sender) {
        if (client.schema().isEmpty()) {
            return;
        }
        List<CommandType> commands = client.schema().orElseThrow().commands().stream()
                .filter(command -> !command.equals(Track.TRIP))
                .toList();
        CommandType type = commands.get(random.nextInt(commands.size()));
        sender.accept(
                type,
                type.arguments().stream().map(field -> argument(field, client)).toList());
    }

    private Object argument(Field field, GameClient client) {
        if (field.kind() == Field.Kind.TEXT) {
            return "\u00e9 " + random.nextInt();
        }
        double any = random.nextDouble(field.min(), field.max());
        if (field.equals(Track.SPEED) && random.nextBoolean()) {
            // A run that starts any faster is taken for a teleport.
            return any / 10;
        }
        if (!field.name().equals("angle") || client.avatar().isEmpty()) {
            return any;
        }
        Entity me = client.avatar().orElseThrow();
        return client.entities("player").stream()
                .filter(other -> other.get("team") != me.get("team"))
                .min(Comparator.comparingDouble(other -> Math.hypot(other.x() - me.x(), other.y() - me.y())))
                .map(enemy -> Math.atan2(enemy.y() - me.y(), enemy.x() - me.x()))
                .orElse(any);
    }
}
