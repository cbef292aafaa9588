package plaza.loadgen.spec.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.ConnectException;
import java.net.Socket;
import org.junit.jupiter.api.Test;
import plaza.engine.internal.endpoint.Target;

class ScratchServerTest {
    @Test
    void aUsersWorldIsNeverMadeASecondTimeAndTheServerGoesWhenAsked() throws Exception {
        ScratchServer scratch = new ScratchServer(() -> ServerSpec.defaults().withWorld("class:no.such.Game"));

        ChildMessage opened = scratch.toggle();
        int port = Target.parse(opened.text()).port();
        new Socket("127.0.0.1", port).close();

        assertThat(scratch.toggle().kind()).isEqualTo(ChildMessage.Kind.SCRATCH_CLOSED);
        assertThatThrownBy(() -> new Socket("127.0.0.1", port)).isInstanceOf(ConnectException.class);
    }
}
