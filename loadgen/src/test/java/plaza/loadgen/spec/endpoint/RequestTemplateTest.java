package plaza.loadgen.spec.endpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import plaza.engine.internal.endpoint.Request;
import plaza.engine.internal.endpoint.RequestHeaders;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.text.InputException;

class RequestTemplateTest {
    @Test
    void aValueFillsOneSegmentOrOneParameter() {
        Request request = fill("ws://host/rooms/${room name}/play?as=${é}&v=1", "a/b?c&d=e f+#");

        assertThat(request.pathAndQuery())
                .isEqualTo("/rooms/a%2Fb%3Fc%26d%3De%20f%2B%23/play?as=a%2Fb%3Fc%26d%3De%20f%2B%23&v=1");
    }

    @Test
    void aUserAndPasswordAreFilledToo() {
        assertThat(fill("ws://${name}:x@host/", "ada").headers())
                .isEqualTo(RequestHeaders.of("Authorization", "Basic YWRhOng="));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ".", ".."})
    void aValueCannotLeadToAnotherPath(String value) {
        assertThatThrownBy(() -> fill("ws://host/rooms/${room}/play", value)).isInstanceOf(InputException.class);
    }

    @Test
    void aValueCannotAddAHeader() {
        Target target = Target.parse("ws://host/").with(RequestHeaders.of("Authorization", "Bearer ${token}"));

        assertThatThrownBy(() -> new RequestTemplate(target).fill(name -> "s3cret\r\nX-Admin: 1"))
                .hasMessageContaining("line break")
                .hasMessageNotContaining("s3cret");
    }

    @Test
    void aUrlWithPlaceholdersReadsBackAsItIsWritten() {
        Target target = Target.parse("ws://${name}:x@host/${room name}?as=${name:text}");

        assertThat(Target.parse(target.wholeUrl())).isEqualTo(target).hasToString("ws://host:80/${room name}");
    }

    private static Request fill(String url, String value) {
        return new RequestTemplate(Target.parse(url)).fill(name -> value);
    }
}
