package plaza.engine.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import plaza.engine.text.InputException;

class EngineOptionsTest {
    private static final EngineOptions DEFAULTS = EngineOptions.defaults();

    @Test
    void everyDeclaredOptionIsListed() throws IllegalAccessException {
        List<Object> declared = new ArrayList<>();
        for (Field constant : EngineOptions.class.getFields()) {
            declared.add(constant.get(null));
        }
        assertThat(declared).containsExactlyInAnyOrderElementsOf(EngineOptions.all());
    }

    @ParameterizedTest
    @MethodSource("plaza.engine.options.EngineOptions#all")
    void everyValueToTryIsValidAndReadsBack(Setting<?> setting) {
        assertThat(setting.valuesToTry()).hasSizeGreaterThan(1);
        for (String value : setting.valuesToTry()) {
            assertThat(DEFAULTS.with(setting.name(), value).validate().asText()).containsEntry(setting.name(), value);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"FrameBytes=4KiB", "frame-bytes=4096", "FRAME_BYTES = 4 kib"})
    void anAssignmentMayBeSpeltAnyWay(String assignment) {
        assertThat(DEFAULTS.withAssignment(assignment)).isEqualTo(DEFAULTS.with(EngineOptions.FRAME_BYTES, 4096));
    }

    @ParameterizedTest
    @CsvSource({
        "MaxSessions,65536,1 to 65535",
        "MaxSessions,many,1 to 65535",
        "FrameBytes,8GiB,1KiB to 16MiB",
        "IngressRingBytes,100,power of two",
        "CloseStalledAfter,0s,above 0s",
        "CloseStalledAfter,3,Write 3s",
        "Recovery,prooven,Did you mean 'proven'",
        "GatherPrefetch,maybe,off",
        "CollapseBelowWorkUnits,-1,or max"
    })
    void aBadValueIsRefusedWithTheNameTheValueAndWhatIsAllowed(String name, String value, String allowed) {
        assertThatThrownBy(() -> DEFAULTS.with(name, value))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(name, value, allowed);
    }

    @Test
    void aValueSetFromCodeIsCheckedToo() {
        assertThatThrownBy(() -> DEFAULTS.with(EngineOptions.WORKERS, 0)).hasMessageContaining("Workers cannot be '0'");
    }

    @Test
    void aRingMustFitItsPool() {
        EngineOptions options = DEFAULTS.with("IngressRingBytes", "8KiB").with("IngressPoolBudgetBytes", "4KiB");
        assertThatThrownBy(options::validate)
                .hasMessageContainingAll("IngressRingBytes=8KiB", "IngressPoolBudgetBytes=4KiB");
    }

    @Test
    void onlyChangedValuesNeedAnAssignment() {
        EngineOptions options = DEFAULTS.with("PingHz", "9").with("PingHz", "4").with("collapsebelowworkunits", "MAX");
        assertThat(options.assignments()).containsExactly("CollapseBelowWorkUnits=max");
    }
}
