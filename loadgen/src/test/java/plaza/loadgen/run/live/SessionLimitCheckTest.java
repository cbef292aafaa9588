package plaza.loadgen.run.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.options.EngineOptions;

class SessionLimitCheckTest {
    private static final Target TARGET = Target.parse("ws://127.0.0.1:7700/");

    private static Optional<String> warning(String option, long asked) {
        EngineOptions options = EngineOptions.defaults().withAssignment(option);
        return SessionLimitCheck.warning(TARGET, options.asText(), asked);
    }

    @Test
    void aRunThatJustFitsIsNotWarnedOf() {
        assertThat(warning("MaxSessions=10", 10)).isEmpty();
    }

    @Test
    void theWarningNamesTheOptionThatBinds() {
        assertThat(warning("MaxSessions=10", 11).orElseThrow())
                .contains("admits 10: MaxSessions")
                .doesNotContain("Ingress");
        assertThat(warning("MaxSessions=30000", 20_000).orElseThrow())
                .contains("admits 16384: IngressPoolBudgetBytes", "IngressRingBytes")
                .doesNotContain("MaxSessions");
    }

    @Test
    void itNamesTheOptionThatWouldBindNextToo() {
        assertThat(warning("MaxSessions=10", 20_000).orElseThrow())
                .contains("MaxSessions is 10, and IngressPoolBudgetBytes");
    }

    @Test
    void aServerThatHidesItsOptionsIsNotWarnedOf() {
        assertThat(SessionLimitCheck.warning(TARGET, Map.of(), 1_000_000)).isEmpty();
    }
}
