package plaza.engine.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import plaza.engine.api.Command;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;
import plaza.engine.client.Client;
import plaza.engine.client.ClientListener;
import plaza.engine.client.ClientSettings;
import plaza.engine.client.ClockOffset;
import plaza.engine.client.Frame;
import plaza.engine.client.Uplink;
import plaza.engine.internal.frame.OutboundMessage;
import plaza.engine.internal.session.Inbox;
import plaza.engine.internal.session.Link;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.Hello;
import plaza.engine.internal.wire.MessageType;
import plaza.engine.internal.wire.Welcome;
import plaza.engine.options.EngineOptions;

/** What an application may do in its callbacks, on the server and on the client. */
class CallbacksTest implements World {
    private static final EntityType DOG = EntityType.of("dog");
    private static final CommandType WHISTLE = CommandType.of("whistle");

    private final List<Session> admitted = new ArrayList<>();
    private final List<Session> left = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private final List<Player> players = new ArrayList<>();
    private Consumer<Session> onAdmit = session -> {};
    private long dog;
    private long nowNanos;
    private final Engine engine = new Engine(
            this,
            new WorldSettings(1, null, null, null),
            EngineOptions.defaults().with("Workers", "1"),
            new EngineEnvironment(() -> 0, new SplittableRandom(1), warnings::add, () -> {}, ""));

    @Override
    public Schema declare(WorldSettings settings) {
        return Schema.of("yard", Space.of(0, 0, 100, 100, 1), DOG).withCommands(WHISTLE);
    }

    @Override
    public void start(Scene scene) {
        dog = scene.spawn(DOG, 0, 0);
    }

    @Override
    public void tick(Scene scene) {
        scene.moveTo(dog, scene.tick() % 100, 0);
    }

    @Override
    public void admit(Scene scene, Session session) {
        onAdmit.accept(session);
        session.observeAll();
        admitted.add(session);
    }

    @Override
    public void command(Scene scene, Session session, Command command) {}

    @Override
    public void leave(Scene scene, Session session) {
        left.add(session);
    }

    @AfterEach
    void stopTheEngine() {
        engine.close();
    }

    @Test
    void anErrorInAHookCostsOnlyItsOwnSession() {
        Player bystander = join();
        onAdmit = session -> {
            throw new AssertionError("not done yet");
        };

        assertThat(join().closes).containsExactly(Close.OUR_FAULT);
        assertThat(bystander.closes).isEmpty();
        assertThat(warnings).singleElement().asString().contains("admit()", "not done yet");
    }

    @Test
    void aRefusalWithNoReasonStillRefuses() {
        onAdmit = session -> session.refuse(new IllegalStateException().getMessage());

        assertThat(join().closes).containsExactly(Close.REFUSED);
    }

    @Test
    void aSessionThatIsAwayLeavesWhenItIsRefusedOrTheServerStops() {
        Stream.of(join(), join()).forEach(Player::vanish);
        run(1);
        assertThat(left).isEmpty();

        admitted.get(1).refuse("banned");
        run(1);
        assertThat(left).containsExactly(admitted.get(1));

        engine.closeSessions(new Close(Close.SHUTTING_DOWN, "stopping"));
        assertThat(left).containsExactly(admitted.get(1), admitted.get(0));
    }

    @Test
    void aSessionThatIsRefusedAsItResumesLeavesOnceAndStaysOut() {
        Player first = join();
        onAdmit = session -> admitted.get(0).refuse("banned");
        Player admin = new Player();
        Player again = new Player();
        admin.say(new Hello(0, "admin", "", "", ""));
        again.say(new Hello(0, "", "", "", first.resumeToken));
        players.add(again);
        again.client.start(nowNanos);
        run(3);

        assertThat(left).containsExactly(admitted.get(0));
        assertThat(again.closes).containsExactly(Close.POLICY);
        assertThat(engine.snapshot(0).count(Stat.SESSIONS_RESUMED)).isZero();
    }

    @Test
    void aClientThatOnlyPingsSavesUpNoMoreThanASecondOfCommands() {
        Player player = join();
        player.whistle();
        run(1200);
        for (int i = 0; i < 300; i++) {
            player.whistle();
        }
        run(1);

        assertThat(engine.snapshot(0).count(Stat.COMMANDS_APPLIED)).isEqualTo(1 + 120);
    }

    @Test
    void aListenerMaySendFromARestart() {
        Player player = join();
        player.client.pause(nowNanos);
        run(210);
        player.client.wake(nowNanos);
        run(20);

        assertThat(player.restarts).isOne();
        assertThat(player.client.isInSync()).isTrue();
    }

    @Test
    void aListenerThatSendsFromADivergenceHearsOfItOnce() {
        Player player = join();
        player.client.pause(nowNanos);
        run(6);
        player.client.corruptMirror(0, false, nowNanos);
        player.client.wake(nowNanos);
        run(20);

        assertThat(player.divergences).isOne();
        assertThat(player.client.isInSync()).isTrue();
    }

    @Test
    void clientsWithTheDefaultSettingsDoNotComeBackInStep() {
        List<Player> dropped = List.of(join(), join(), join());
        dropped.forEach(Player::vanish);

        assertThat(dropped.stream()
                        .map(player -> player.client.nextDeadlineNanos())
                        .distinct())
                .hasSizeGreaterThan(1);
    }

    private Player join() {
        Player player = new Player();
        players.add(player);
        player.client.start(nowNanos);
        player.client.onConnected(nowNanos);
        run(4);
        return player;
    }

    private void run(int ticks) {
        for (int i = 0; i < ticks; i++) {
            nowNanos = engine.nextTickNanos();
            engine.tick(nowNanos);
            players.forEach(Player::catchUp);
        }
    }

    /** A client on a perfect link, whose listener sends a command whenever its mirror is in trouble. */
    private final class Player implements Uplink, Link, ClientListener {
        final Client client = new Client(ClientSettings.defaults(), new ClockOffset(), this, this);
        final List<Integer> closes = new ArrayList<>();
        private final List<byte[]> inbound = new ArrayList<>();
        private final Inbox inbox = engine.accept(this);
        int restarts;
        int divergences;
        String resumeToken = "";

        void say(Hello hello) {
            send(hello.toBytes(), hello.toBytes().length);
        }

        void whistle() {
            client.send(WHISTLE, new double[0], nowNanos);
        }

        void vanish() {
            players.remove(this);
            inbox.end(new Close(Close.LOST, "gone"));
            client.onDisconnected("gone", nowNanos);
        }

        void catchUp() {
            inbound.forEach(message -> client.onMessage(message, 0, message.length, nowNanos));
            inbound.clear();
            client.poll(nowNanos);
        }

        @Override
        public void connect() {}

        @Override
        public void disconnect() {}

        @Override
        public boolean isReliable() {
            return true;
        }

        @Override
        public void send(byte[] bytes, int length) {
            inbox.onMessage(bytes, 0, length, nowNanos);
        }

        @Override
        public void send(OutboundMessage message) {
            if (message.type() == MessageType.WELCOME) {
                resumeToken = Welcome.read(new ByteReader().wrap(message.bytes(), 1, message.length() - 1))
                        .resumeToken();
            }
            inbound.add(Arrays.copyOf(message.bytes(), message.length()));
            message.release();
        }

        @Override
        public void onRestart() {
            restarts++;
            whistle();
        }

        @Override
        public void onDivergence(Frame frame) {
            divergences++;
            whistle();
        }

        @Override
        public void onClosed(int code, String reason, long atNanos) {
            closes.add(code);
        }
    }
}
