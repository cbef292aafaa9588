package plaza.engine.internal.endpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import plaza.engine.text.InputException;

class TargetTest {
    @ParameterizedTest
    @CsvSource(delimiter = ' ', quoteCharacter = '`', textBlock = """
        ws://game_server ws://game_server:80/
        WSS://Game.Example/Town wss://game.example:443/Town
        https://game.example:80 wss://game.example:80/
        http://game.example:/a/../b#top ws://game.example:80/b
        ws://[0:0::1]:7700 ws://[::1]:7700/
        ws://bücher.example/ ws://xn--bcher-kva.example:80/
        ws://straße.example/ ws://xn--strae-oqa.example:80/
        `ws://h/my town/é?q=a b|{c}%` ws://h:80/my%20town/%C3%A9?q=a%20b|{c}%
        ws:\\\\h\\game ws://h:80/game
        ws://h?room=1#x ws://h:80/?room=1
        ws://ann:p@ss:w%20d@h/ ws://ann:p%40ss%3Aw%20d@h:80/
        tcp://game_server tcp://game_server:7700/
        udp://h:80 udp://h:80/
        """)
    void aUrlIsReadAsABrowserReadsIt(String typed, String meant) {
        assertThat(Target.parse(typed).wholeUrl()).isEqualTo(meant);
    }

    @ParameterizedTest
    @CsvSource({"ws://h, /stats", "ws://h/game, /game/stats", "ws://h/game/, /game/stats", "ws://h//a?q=1, //a/stats"})
    void theRoutesAreInsideThePath(String url, String route) {
        assertThat(Target.parse(url).route("stats").encodedPath()).isEqualTo(route);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ws://h:99999/?k=hush",
                "ann:hush@h",
                "ws://ann:hush/x@h",
                "ftp://h/#hush",
                "tcp://h?hush",
                "udp://a:hush@h"
            })
    void aRefusalRepeatsNoSecret(String url) {
        assertThatThrownBy(() -> Target.parse(url))
                .isInstanceOf(InputException.class)
                .hasMessageNotContaining("hush");
    }

    @Test
    void aTargetShowsNoSecret() {
        Target target = Target.parse("ws://ann:hush@h/game?key=hush").with(RequestHeaders.of("Cookie", "hush"));

        assertThat(target).hasToString("ws://h:80/game");
        assertThat(target.request() + " " + target.request().headers().all()).isEqualTo("/game [Cookie]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hush",
                "Bearer hush: x",
                "X-Key: hush\r\nHost: h",
                "X-Key: hush\0!",
                "X-Key:",
                "upgrade: hush",
                "Sec-WebSocket-Key: hush"
            })
    void aHeaderThatCannotBeSentIsRefusedWithoutItsValue(String line) {
        assertThatThrownBy(() -> RequestHeaders.Header.parse(line))
                .isInstanceOf(InputException.class)
                .hasMessageNotContaining("hush");
    }

    @Test
    void headersAreRefusedWhereThereIsNoRequest() {
        assertThatThrownBy(() -> Target.parse("udp://h").with(RequestHeaders.of("Cookie", "a=1")))
                .hasMessageContaining("no effect on udp");
    }

    @Test
    void aHostWhoseAsciiFormCannotBeUsedIsRefused() {
        assertThatThrownBy(() -> Target.parse("ws:ttetes=rm\u0731etee"))
                .hasMessageContaining("its host or port is not valid");
    }
}
