package plaza.engine.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static plaza.engine.internal.ScriptedGame.CHAT;
import static plaza.engine.internal.ScriptedGame.PLAYER;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import plaza.engine.api.Admission;
import plaza.engine.internal.watchdog.WorldCall;
import plaza.engine.internal.wire.Close;

class DeferredLoginTest {
    private final ScriptedGame game = new ScriptedGame();
    private final List<Admission> admissions = new ArrayList<>();

    @AutoClose
    private final InMemoryServer server = new InMemoryServer(game, "MaxSessions=2");

    @BeforeEach
    void deferEveryLogin() {
        game.onAdmit = session -> admissions.add(session.defer());
    }

    @Test
    void aClientWaitsOutsideItsRoomUntilItIsAccepted() {
        InMemoryClient player = server.join();
        game.scene.broadcast(CHAT, "secret");
        server.run(20);
        assertThat(player.received).isEmpty();
        assertThat(game.scene.sessions()).isEmpty();
        admissions.get(0).accept(() -> game.scene.broadcast(CHAT, "hello"));
        admissions.get(0).refuse("too late");
        server.run(4);
        assertThat(player.events).containsExactly("chat hello");
        assertThat(server.engine.isRepeatable()).isTrue();
    }

    @Test
    void anAnswerFromAnotherThreadMakesTheRunUnrepeatable() {
        InMemoryClient player = server.join();
        CompletableFuture.runAsync(() -> admissions.get(0).refuse("wrong password"), task -> new Thread(task).start())
                .join();
        server.run(1);
        assertThat(player.closes).containsExactly(Close.REFUSED);
        assertThat(player.closeReason).isEqualTo("wrong password");
        assertThat(server.engine.isRepeatable()).isFalse();
    }

    @Test
    void anotherThreadIsStoppedFromUsingTheScene() {
        server.join();
        assertThatThrownBy(CompletableFuture.runAsync(
                        () -> game.scene.spawn(PLAYER, 0, 0), task -> new Thread(task).start())::join)
                .hasMessageContaining("Only the tick thread");
    }

    @Test
    void aLoginHoldsASeatUntilItsDeadline() {
        List<InMemoryClient> waiting = List.of(server.join(), server.join());
        assertThat(server.join().closeReason).contains("full");
        server.run(185);
        assertThat(waiting).allMatch(player -> player.closes.isEmpty());
        server.run(10);
        assertThat(waiting)
                .allMatch(
                        player -> player.closes.equals(List.of(Close.REFUSED)) && player.closeReason.contains("10 s"));
        assertThat(server.engine.snapshot(0).pools().get("ingress").usedBytes()).isZero();
        assertThat(game.calls).isEmpty();
    }

    @Test
    void aClientThatGoesIsNeverSetUp() {
        server.join().vanish();
        admissions.get(0).accept(() -> game.calls.add("set up"));
        server.run(2);
        assertThat(game.calls).isEmpty();
        assertThat(server.engine.snapshot(0).sessions().isEmpty()).isTrue();
    }

    @Test
    void theWatchdogFindsAWorldInItsSetUp() {
        List<StackTraceElement[]> stacks = new ArrayList<>();
        server.join();
        admissions.get(0).accept(ScriptedGame.noteStack(stacks));
        server.run(1);
        assertThat(WorldCall.ofHook(stacks.get(0))).map(WorldCall::world).hasValue(ScriptedGame.class.getName());
    }

    @Test
    void aThrowInTheSetUpCostsOnlyThatSession() {
        InMemoryClient player = server.join();
        admissions.get(0).accept(() -> game.scene.despawn(7));
        server.run(1);
        assertThat(player.closes).containsExactly(Close.OUR_FAULT);
        assertThat(server.warnings).singleElement().asString().contains("names no living entity");
    }
}
