package plaza.engine.internal.support.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PlainTextTest {
    @Test
    void whatWouldActOnATerminalIsSpeltOut() {
        String rightToLeftOverride = Character.toString(0x202E);
        assertThat(PlainText.of("a\033[31m\n\u009b" + rightToLeftOverride)).isEqualTo("a\\u001b[31m\\n\\u009b\\u202e");
    }

    @Test
    void ordinaryTextInAnyScriptIsKept() {
        assertThat(PlainText.of("Größe 広場 😀 C:\\runs")).isEqualTo("Größe 広場 😀 C:\\runs");
    }
}
