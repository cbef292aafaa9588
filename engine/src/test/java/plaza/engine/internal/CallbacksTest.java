package plaza.engine.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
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
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.Hello;

/** What an application may do in its callbacks, on the server and on the client. */
class CallbacksTest implements World {
    private static final EntityType DOG = EntityType.of("dog");
    private static final CommandType WHISTLE = CommandType.of("whistle");

    private final List<Session> admitted = new ArrayList<>();
    private final List<Session> left = new ArrayList<>();
    private Consumer<Session> onAdmit = session -> {};
    private Consumer<Scene> onLeave = scene -> {};
    private long dog;
    private long post;
    private final InMemoryServer server = new InMemoryServer(this);

    @Override
    public Schema declare(WorldSettings settings) {
        return Schema.of("yard", Space.of(0, 0, 100, 100, 1), DOG).withCommands(WHISTLE);
    }

    @Override
    public void start(Scene scene) {
        dog = scene.spawn(DOG, 0, 0);
        post = scene.spawn(DOG, 50, 50);
    }

    @Override
    public void tick(Scene scene) {
        scene.moveTo(dog, scene.tick() % 100, 0);
    }

    @Override
    public void admit(Scene scene, Session session) {
        onAdmit.accept(session);
        session.observeSphere(50, 50, 200, 200);
        admitted.add(session);
    }

    @Override
    public void command(Scene scene, Session session, Command command) {}

    @Override
    public void leave(Scene scene, Session session) {
        left.add(session);
        onLeave.accept(scene);
    }

    @AfterEach
    void stopTheEngine() {
        server.close();
    }

    @Test
    void anErrorInAHookCostsOnlyItsOwnSession() {
        InMemoryClient bystander = join();
        onAdmit = session -> {
            throw new AssertionError("not done yet");
        };

        assertThat(join().closes).containsExactly(Close.OUR_FAULT);
        assertThat(bystander.closes).isEmpty();
        assertThat(server.warnings).singleElement().asString().contains("admit()", "not done yet");
    }

    @Test
    void aWorkersWarningWaitsForTheTickThreadSoThatItsHandlerMayAskForStatistics() {
        try (InMemoryServer small =
                new InMemoryServer(this, "Workers=2", "CollapseBelowWorkUnits=0", "FramePoolBudgetBytes=4KiB")) {
            List<Thread> threads = new ArrayList<>();
            small.onWarning = warning -> {
                threads.add(Thread.currentThread());
                CompletableFuture.supplyAsync(() -> small.engine.snapshot(0))
                        .orTimeout(10, TimeUnit.SECONDS)
                        .join();
            };
            for (int i = 0; i < 40; i++) {
                small.greet(new Hello(0, "", "", "", "").toBytes()).holdsFrames = true;
            }
            small.run(3);

            assertThat(threads).containsOnly(Thread.currentThread());
        }
    }

    @Test
    void aRefusalWithNoReasonStillRefuses() {
        onAdmit = session -> session.refuse(new IllegalStateException().getMessage());

        assertThat(join().closes).containsExactly(Close.REFUSED);
    }

    @Test
    void aSessionThatIsAwayLeavesWhenItIsRefusedOrTheServerStops() {
        Stream.of(join(), join()).forEach(InMemoryClient::vanish);
        server.run(1);
        assertThat(left).isEmpty();

        admitted.get(1).refuse("banned");
        server.run(1);
        assertThat(left).containsExactly(admitted.get(1));

        server.engine.closeSessions(new Close(Close.SHUTTING_DOWN, "stopping"));
        assertThat(left).containsExactly(admitted.get(1), admitted.get(0));
    }

    @Test
    void aSessionThatIsRefusedAsItResumesLeavesOnceAndStaysOut() {
        InMemoryClient first = join();
        onAdmit = session -> admitted.get(0).refuse("banned");
        server.greet(new Hello(0, "admin", "", "", "").toBytes());
        InMemoryClient again = server.greet(new Hello(0, "", "", "", first.resumeToken).toBytes());
        server.run(3);

        assertThat(left).containsExactly(admitted.get(0));
        assertThat(again.closes).containsExactly(Close.POLICY);
        assertThat(server.count(Stat.SESSIONS_RESUMED)).isZero();
    }

    @Test
    void whatLeaveDespawnsAfterATicksFramesLeavesEveryMirror() {
        InMemoryClient bystander = join();
        join();
        onLeave = scene -> scene.despawn(post);
        admitted.get(1).refuse("banned");
        server.run(5);
        assertThat(bystander.client.mirror().keys()).containsExactly(dog);
        assertThat(bystander.divergences).isZero();
    }

    @Test
    void aClientThatOnlyPingsSavesUpNoMoreThanASecondOfCommands() {
        InMemoryClient player = join();
        player.send(WHISTLE);
        server.run(1200);
        for (int i = 0; i < 300; i++) {
            player.send(WHISTLE);
        }
        server.run(1);

        assertThat(server.count(Stat.COMMANDS_APPLIED)).isEqualTo(1 + 120);
    }

    @Test
    void aListenerMaySendFromARestart() {
        InMemoryClient player = join();
        player.client.pause(server.nowNanos);
        server.run(210);
        player.client.wake(server.nowNanos);
        server.run(20);

        assertThat(player.restarts).isOne();
        assertThat(player.client.isInSync()).isTrue();
    }

    @Test
    void aListenerThatSendsFromADivergenceHearsOfItOnce() {
        InMemoryClient player = join();
        player.client.pause(server.nowNanos);
        server.run(6);
        player.client.corruptMirror(0, false, server.nowNanos);
        player.client.wake(server.nowNanos);
        server.run(20);

        assertThat(player.divergences).isOne();
        assertThat(player.client.isInSync()).isTrue();
    }

    @Test
    void clientsWithTheDefaultSettingsDoNotComeBackInStep() {
        List<InMemoryClient> dropped = List.of(join(), join(), join());
        dropped.forEach(InMemoryClient::vanish);

        assertThat(dropped.stream()
                        .map(player -> player.client.nextDeadlineNanos())
                        .distinct())
                .hasSizeGreaterThan(1);
    }

    private InMemoryClient join() {
        InMemoryClient player = server.join();
        player.onTrouble = () -> player.send(WHISTLE);
        return player;
    }
}
