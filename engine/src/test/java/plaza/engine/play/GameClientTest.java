package plaza.engine.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import plaza.engine.client.Client;
import plaza.engine.client.ClientListener;
import plaza.engine.client.ClientSettings;
import plaza.engine.client.ClockOffset;
import plaza.engine.client.Uplink;

class GameClientTest {
    private final TestServer server = TestServer.start(new Track());
    private final GameClient ada = server.join("ada");
    private final List<String> heard = new ArrayList<>();

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void fieldsAreReadByNameAndPrivateOnesOnlyByTheOwner() {
        GameClient bob = server.join("bob");
        Entity own = ada.avatar().orElseThrow();
        Entity seen = bob.entity(own.key()).orElseThrow();

        assertThat(own.getLong("ticket")).isEqualTo(Long.MAX_VALUE - 1);
        assertThat(seen).hasToString("runner{name=ada} at 100.0, 0.0");
        assertThat(seen.has("ticket")).isFalse();
        assertThatThrownBy(() -> seen.getLong("ticket")).hasMessageContaining("only to the owner");
    }

    @Test
    void aMistakenNameOrValueIsExplained() {
        Entity own = ada.avatar().orElseThrow();

        assertThatThrownBy(() -> own.getText("nmae")).hasMessageContaining("Did you mean 'name'");
        assertThatThrownBy(() -> own.get("name")).hasMessageContaining("getText");
        assertThatThrownBy(() -> ada.send("rnu", 1)).hasMessageContaining("Did you mean 'run'");
        assertThatThrownBy(() -> ada.send("run")).hasMessageContaining("[speed]");
        assertThatThrownBy(() -> ada.entities("runer")).hasMessageContaining("Did you mean 'runner'");
        server.connect(ClientSettings.defaults()).onEvent("siad", event -> {});
        assertThatThrownBy(() -> server.advance(5)).hasMessageContaining("Did you mean 'said'");
    }

    @Test
    void anEntityThatHasLeftKeepsItsLastValues() {
        ada.onEnter(entity -> heard.add("enter " + entity.getText("name")));
        ada.onLeave(entity -> heard.add("leave " + entity.getText("name") + " " + entity.isInView()));

        server.join("bob").close();
        server.advance(2);

        assertThat(heard).containsExactly("enter bob", "leave bob false");
        assertThat(ada.entities("runner")).containsExactly(ada.avatar().orElseThrow());
    }

    @Test
    void aCutClientResumesAndOnlyItsReliableCommandsWait() {
        ada.onClose(close -> heard.add(close.code() + " " + close.willReconnect()));
        ada.onLeave(entity -> heard.add("leave"));
        ada.onJoin(() -> heard.add("join"));
        ada.onResume(() -> heard.add("resume"));
        ada.onEvent("said", event -> heard.add(event.getText("line")));
        long key = ada.avatar().orElseThrow().key();

        server.cut(ada);
        assertThat(ada.send("run", 1)).isFalse();
        assertThat(ada.send("say", "back")).isTrue();
        server.advance(Duration.ofSeconds(1));

        assertThat(heard).containsExactly("leave", "1006 true", "resume", "back");
        assertThat(ada.avatar().orElseThrow().key()).isEqualTo(key);
    }

    @Test
    void aListenerThatThrowsLosesNothing() {
        ada.onEvent(event -> {
            throw new IllegalStateException("a bug");
        });
        ada.onEvent(event -> heard.add(event.toString()));
        ada.send("say", "hello");

        assertThatThrownBy(() -> server.advance(1)).hasMessage("a bug");
        server.advance(1);

        assertThat(heard).containsExactly("said{line=hello}");
    }

    @Test
    void aListenerThatIsRemovedHearsNoMoreNotEvenWhatHasAlreadyCome() {
        List<Runnable> removers = new ArrayList<>();
        removers.add(ada.onEvent(event -> {
            heard.add(event.getText("line"));
            removers.forEach(Runnable::run);
        }));
        ada.send("say", "one");
        ada.send("say", "two");
        server.advance(3);

        assertThat(heard).containsExactly("one");
    }

    @Test
    void aPredictionThatThrowsLosesNoFrame() {
        ada.predictOnce("hop", (at, hop) -> at.plus(hop.get("meters"), 0));
        ada.onEvent(event -> heard.add(event.getText("line")));
        server.setLatency(Duration.ofMillis(100));
        ada.send("run", 10);
        server.advance(10);
        ada.send("hop", 5);
        for (int ticks = 0; ticks < 20; ticks++) {
            assertThatThrownBy(() -> server.advance(1)).hasMessageContaining("meters");
        }
        ada.predictOnce("hop", (at, hop) -> at);
        ada.send("stop");
        ada.send("say", "still here");
        server.advance(40);

        assertThat(heard).containsExactly("still here");
        assertThat(ada.lastDisconnection()).isEmpty();
        server.arrange(scene -> assertThat(ada.avatar().orElseThrow().x())
                .isCloseTo(scene.x(ada.avatar().orElseThrow().key()), within(0.01)));
    }

    @Test
    void noListenerIsCalledAfterOneHasClosedTheClient() {
        ada.onEvent(event -> ada.close());
        ada.onEvent(event -> heard.add("event"));
        ada.onClose(close -> heard.add("close"));
        ada.send("say", "bye");
        server.advance(2);

        assertThat(ada.poll()).isFalse();
        assertThat(heard).isEmpty();
    }

    @Test
    void aTestThatCannotGoOnFailsWithTheServersReason() {
        assertThatThrownBy(() -> server.join("mallory"))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("wrong password");
        ada.send("trip");
        assertThatThrownBy(() -> server.advanceUntil(() -> false)).hasMessageContaining("a shoelace is undone");
    }

    @ParameterizedTest
    @CsvSource({"4003, 4003, CLOSED", "1013, 1013, BACKING_OFF", "1005, 1006, BACKING_OFF"})
    void aTransportsCloseCodeDecidesWhetherTheStateMachineComesBack(int given, int told, Client.State state) {
        Uplink nowhere = new Uplink() {
            @Override
            public void connect() {}

            @Override
            public void send(byte[] bytes, int length) {}

            @Override
            public void disconnect() {}

            @Override
            public boolean isReliable() {
                return true;
            }
        };
        Client client = new Client(ClientSettings.defaults(), new ClockOffset(), nowhere, new ClientListener() {
            @Override
            public void onClosed(int code, String reason, long nowNanos) {
                heard.add(code + " " + reason);
            }
        });
        client.start(0);
        client.onDisconnected(given, "why", 1);

        assertThat(heard).containsExactly(told + " why");
        assertThat(client.state()).isEqualTo(state);
    }
}
