package plaza.engine.internal.capture;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import plaza.engine.catalog.Catalog;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.internal.wire.Echo;
import plaza.engine.internal.wire.Features;
import plaza.engine.internal.wire.Hello;
import plaza.engine.internal.wire.RecordFormat;
import plaza.engine.internal.wire.Welcome;

class SecretRedactorTest {
    private static final RecordFormat FORMAT = new RecordFormat(new Catalog(
            Schema.of("test", Space.of(0, 0, 1, 1, 1), EntityType.of("sign", Field.text("words", 9))), 1024, 1024, 4));

    @Test
    void whatFollowsTheTokensOfAHelloIsKept() {
        assertThat(masked(EventKind.UP, new Hello(5, "ada", "token", "login", "resume", 7).toBytes()))
                .isEqualTo(withTrailer(new Hello(5, "ada", "", "", "", 7).toBytes()));
    }

    @Test
    void whatFollowsTheTokenOfAWelcomeIsKept() {
        assertThat(masked(
                        EventKind.DOWN,
                        new Welcome(new Echo(), 3, true, "resume", 9, FORMAT, Features.COMPACT).toBytes()))
                .isEqualTo(withTrailer(new Welcome(new Echo(), 3, true, "", 9, FORMAT, Features.COMPACT).toBytes()));
    }

    private static byte[] masked(EventKind direction, byte[] message) {
        byte[] longer = withTrailer(message);
        return SecretRedactor.mask(direction, longer, 0, longer.length);
    }

    private static byte[] withTrailer(byte[] message) {
        return new ByteWriter()
                .raw(message, 0, message.length)
                .text("of a later release")
                .toArray();
    }
}
