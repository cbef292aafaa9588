package plaza.loadgen.spec.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import plaza.engine.internal.endpoint.Target;

class SocketIoSpecTest {
    @ParameterizedTest
    @CsvSource({
        "http://host, /socket.io/, /",
        "http://host/a/café?room=1, /socket.io/, /a/café",
        "ws://host/socket.io, /socket.io/, /",
        "ws://host/game/socket.io/?room=1, /game/socket.io/, /",
        "ws://host/live/?EIO=4&transport=websocket, /live/, /"
    })
    void aUrlsPathIsTheNamespaceUnlessItIsTheEndpoints(String url, String path, String namespace) {
        assertThat(SocketIoSpec.of(ProtocolSpec.PLAZA, Target.parse(url).request()))
                .isEqualTo(new SocketIoSpec(path, namespace, OptionTemplate.EMPTY));
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://host/live", "//host/live", "/live?EIO=4", "/a b", "\\\\host"})
    void aPathCannotBeMoreThanAPath(String text) {
        assertThatThrownBy(() -> SocketIoSpec.parsePath(text)).hasMessageContaining("such as /socket.io/");
    }
}
