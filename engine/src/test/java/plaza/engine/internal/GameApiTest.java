package plaza.engine.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static plaza.engine.internal.ScriptedGame.ACCOUNT;
import static plaza.engine.internal.ScriptedGame.AMMO;
import static plaza.engine.internal.ScriptedGame.CHAT;
import static plaza.engine.internal.ScriptedGame.NAME;
import static plaza.engine.internal.ScriptedGame.PLAYER;
import static plaza.engine.internal.ScriptedGame.SAY;
import static plaza.engine.internal.ScriptedGame.SPACE;

import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import plaza.engine.api.Counter;
import plaza.engine.api.Room;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.EventType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.client.Cursor;
import plaza.engine.client.Mirror;
import plaza.engine.internal.frame.EventQueue;
import plaza.engine.internal.http.CatalogJson;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.watchdog.CheckedWorld;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.Features;
import plaza.engine.internal.wire.FrameHeader;
import plaza.engine.internal.wire.Hello;
import plaza.engine.internal.wire.MessageType;
import plaza.engine.internal.wire.PreviousFrame;

/** What the random runs against the oracle do not reach: limits, mistakes, avatars and older clients. */
class GameApiTest {
    private static final Schema PLAIN = Schema.of("plain", SPACE, EntityType.of("rock"));
    private static final byte[] OLD_HELLO = new Hello(0, "old", "", "", "", Features.NONE).toBytes();

    private final ScriptedGame game = new ScriptedGame();

    @AutoClose
    private final InMemoryServer server = new InMemoryServer(new CheckedWorld(game));

    private final Scene scene = game.scene;

    @Test
    void aTextIsCutAtAWholeCharacterAndALongKeepsEveryBit() {
        long key = scene.spawn(PLAYER, 0, 0);
        scene.set(key, NAME, "水水水");
        scene.set(key, ACCOUNT, Long.MIN_VALUE + 1);
        Mirror mirror = server.join().client.mirror();
        assertThat(List.of(scene.getText(key, NAME), mirror.getText(key, NAME))).containsOnly("水水");
        assertThat(List.of(scene.getLong(key, ACCOUNT), mirror.getLong(key, ACCOUNT)))
                .containsOnly(Long.MIN_VALUE + 1);
        assertThat(server.count(Stat.VALUES_CLAMPED)).isOne();
    }

    @Test
    void theLongestTextTravelsInAnEntity() {
        Field story = Field.text("story", Field.MAX_TEXT_BYTES);
        EntityType book = EntityType.of("book", story);
        ScriptedGame library = new ScriptedGame(Schema.of("library", SPACE, book));
        try (InMemoryServer other = new InMemoryServer(library)) {
            long key = library.scene.spawn(book, 0, 0);
            InMemoryClient reader = other.join();
            for (int length : new int[] {127, 128, Field.MAX_TEXT_BYTES, 0}) {
                library.scene.set(key, story, "x".repeat(length));
                other.run(25);
                assertThat(reader.client.mirror().getText(key, story)).hasSize(length);
            }
            assertThat(reader.divergences).isZero();
        }
    }

    @Test
    void aClientFollowsItsAvatarIntoAnotherRoom() {
        InMemoryClient player = server.join();
        Room match = scene.room("match");
        long avatar = match.spawn(PLAYER, 0, 0);
        game.sessions.get(0).moveTo(match);
        game.sessions.get(0).setAvatar(avatar);
        server.run(4);
        assertThat(player.client.avatar()).isEqualTo(avatar);
        assertThat(player.client.mirror().keys()).containsExactly(avatar);
    }

    @Test
    void theLastWordOfARoomReachesThoseWhoWereInIt() {
        InMemoryClient player = server.join();
        Room match = scene.room("match");
        game.sessions.get(0).moveTo(match);
        match.broadcast(CHAT, "over");
        match.end();
        server.run(4);
        assertThat(player.events).containsExactly("chat over");
        assertThat(game.sessions.get(0).room()).isSameAs(scene);
        assertThat(server.engine.snapshot(0).rooms()).isZero();
    }

    @Test
    void aSessionThatIsThrownOutStillHearsWhy() {
        InMemoryClient player = server.join();
        game.sessions.get(0).send(CHAT, "bye");
        game.sessions.get(0).refuse("rude");
        server.run(1);
        assertThat(player.events).containsExactly("chat bye");
        assertThat(player.closes).containsExactly(Close.POLICY);
    }

    @Test
    void aResumeKeepsTheIdTheCommandsAndTheNewestEvents() {
        InMemoryClient player = server.join();
        Session session = game.sessions.get(0);
        long id = session.id();
        player.cut();
        player.send(SAY, "back");
        IntStream.range(0, EventQueue.CAPACITY + 6).forEach(i -> session.send(CHAT, "" + i));
        server.run(20);
        assertThat(game.calls).containsExactly("disconnected", "resumed", "say back");
        assertThat(player.events).hasSize(1 + EventQueue.CAPACITY).startsWith("missed 6", "chat 6", "chat 7");
        assertThat(session.id()).isEqualTo(id);
    }

    @Test
    void reliableCommandsBeyondTheRateWaitAndThoseBeyondTheQueueAreRefused() {
        InMemoryClient player = server.join();
        long[] ids =
                IntStream.range(0, 300).mapToLong(i -> player.send(SAY, "" + i)).toArray();
        server.run(60);
        assertThat(ids[255]).isEqualTo(256);
        assertThat(ids[256]).isZero();
        assertThat(game.calls)
                .isEqualTo(IntStream.range(0, 256).mapToObj(i -> "say " + i).toList());
        assertThat(player.closes).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "04 10 05 01 00 02 C3 28, 1007",
        "04 10 06 01 00 03 ED A0 80, 1007",
        "04 10 0C 01 00 09 61 61 61 61 61 61 61 61 61, 1009",
        "04 10 00 01, 1007",
        "04 10 7F 01, 1007",
        "04 08 05, 1002"
    })
    void badTextsAndFalseAcksCloseOnlyTheirOwnSession(String hex, int code) {
        InMemoryClient bystander = server.join();
        InMemoryClient sender = server.join();
        byte[] message = HexFormat.ofDelimiter(" ").parseHex(hex);
        sender.send(message, message.length);
        bystander.send(SAY, "fine");
        server.run(2);
        assertThat(sender.closes).containsExactly(code);
        assertThat(bystander.closes).isEmpty();
        assertThat(game.calls).containsExactly("say fine", "leave");
    }

    @Test
    void aFloodOfReliableCommandsIsClosed() {
        InMemoryClient sender = server.join();
        byte[] message = HexFormat.of().parseHex("041003010000");
        IntStream.range(0, 5000).forEach(i -> sender.send(message, message.length));
        server.run(1);
        assertThat(sender.closes).containsExactly(Close.POLICY);
        assertThat(game.calls).containsExactly("say ", "leave");
    }

    @Test
    void aNameThatIsNotUtf8IsRefused() {
        InMemoryClient caller = server.greet(HexFormat.of().parseHex("01010001FF000000"));
        server.run(1);
        assertThat(caller.closes).containsExactly(Close.BAD_PAYLOAD);
    }

    @Test
    void aClientOfRelease10IsToldWhyItIsRefused() {
        InMemoryClient old = server.greet(OLD_HELLO);
        server.run(1);
        assertThat(old.closes).containsExactly(Close.REFUSED);
        assertThat(old.closeReason).contains("too old");
    }

    @Test
    void aWorldWithAPlainSchemaServesRelease10AndTellsOnlyNewerClientsOfAvatars() {
        ScriptedGame plain = new ScriptedGame(PLAIN);
        try (InMemoryServer other = new InMemoryServer(plain)) {
            InMemoryClient old = other.greet(OLD_HELLO);
            InMemoryClient current = other.join();
            Room room = plain.scene.room("cave");
            long rock = room.spawn(PLAIN.entityTypes().get(0), 0, 0);
            for (Session session : plain.sessions) {
                session.moveTo(room);
                session.setAvatar(rock);
            }
            other.run(4);
            assertThat(current.client.avatar()).isEqualTo(rock);
            assertThat(old.closes).isEmpty();
            assertThat(old.received)
                    .filteredOn(message -> message[0] == MessageType.FRAME)
                    .hasSizeGreaterThan(1)
                    .noneMatch(frame -> new FrameHeader()
                            .read(new ByteReader().wrap(frame, 1, frame.length - 1), new PreviousFrame())
                            .notices
                            .hasStatus);
        }
    }

    @Test
    void aCatalogReadsBackAsItWasDeclared() {
        Schema read = server.join().client.catalog().schema();
        assertThat(read.entityTypes()).containsExactly(PLAYER);
        assertThat(read.commands()).containsExactly(SAY);
        assertThat(read.events()).containsExactly(CHAT);
        assertThat(CatalogJson.of(server.engine.catalog()).toString())
                .contains(
                        "{\"name\":\"name\",\"kind\":\"text\",\"max_bytes\":8}",
                        "\"kind\":\"int64\"",
                        "\"owner_only\":true",
                        "\"reliable\":true",
                        "\"events\":[{\"name\":\"chat\"");
    }

    @Test
    void eachMistakeOfAWorldIsNamed() {
        long key = scene.spawn(PLAYER, 0, 0);
        Counter kills = scene.counter("kills");
        Room ended = scene.room("over");
        ended.end();
        server.join();
        Session session = game.sessions.get(0);
        Map.<String, ThrowingCallable>ofEntries(
                        Map.entry("name is a text", () -> scene.set(key, NAME, 1)),
                        Map.entry("account is a 64-bit integer", () -> scene.get(key, ACCOUNT)),
                        Map.entry("ammo is a number", () -> scene.set(key, AMMO, "many")),
                        Map.entry(
                                "declares its field ammo in another way",
                                () -> scene.get(key, Field.integer("ammo", 0, 999))),
                        Map.entry(
                                "chat takes a value for each of [name], and was given 2",
                                () -> session.send(CHAT, "a", "b")),
                        Map.entry("Give it a String", () -> scene.broadcast(CHAT, 7)),
                        Map.entry("Add it with withEvents", () -> session.send(EventType.of("boom"))),
                        Map.entry("has ended", () -> session.moveTo(ended)),
                        Map.entry("main room cannot end", () -> scene.room("").end()),
                        Map.entry("only in admit()", session::defer),
                        Map.entry("no circle", () -> scene.near(0, 0, -1)),
                        Map.entry("cannot name a counter", () -> scene.counter("Kills!")),
                        Map.entry("only goes up", () -> kills.add(-1)),
                        Map.entry(
                                "at most 256 counters",
                                () -> IntStream.range(0, 300).forEach(i -> scene.counter("c" + i))),
                        Map.entry("only an entity's field", () -> CommandType.of("reload", AMMO)),
                        Map.entry("from 1 to 4096", () -> Field.text("novel", 5000)))
                .forEach((words, mistake) -> assertThatThrownBy(mistake).hasMessageContaining(words));
    }

    @Test
    void eachMistakeOfAClientIsNamed() {
        long key = scene.spawn(PLAYER, 0, 0);
        InMemoryClient player = server.join();
        Cursor cursor = player.client.mirror().cursor();
        assertThatThrownBy(() -> player.send(SAY, "far too long")).hasMessageContaining("at most 8 bytes");
        assertThatThrownBy(() -> player.client.send(SAY, new double[] {1}, 0)).hasMessageContaining("is a text");
        assertThatThrownBy(() -> player.client.mirror().get(key, AMMO)).hasMessageContaining("only to the owner");
        assertThatThrownBy(cursor::x).hasMessageContaining("at no entity");
        scene.spawn(PLAYER, 1, 1);
        server.run(4);
        assertThatThrownBy(cursor::next).hasMessageContaining("has changed");
        assertThat(player.send(SAY, "ok")).isOne();
    }
}
