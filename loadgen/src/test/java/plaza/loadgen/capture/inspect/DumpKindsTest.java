package plaza.loadgen.capture.inspect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import plaza.loadgen.capture.FrameRecords;

class DumpKindsTest {
    @Test
    void theRecordsWithinFramesAreLeftOutUnlessAskedFor() {
        assertThat(DumpKinds.choose(List.of(), false, false))
                .contains("hello", "frame")
                .doesNotContain("enter");
        assertThat(DumpKinds.choose(List.of(), false, true))
                .hasSameElementsAs(Dump.KINDS.stream()
                        .filter(kind -> !kind.equals(MessageDump.STATE))
                        .toList());
    }

    @Test
    void aFilterOnEntitiesGivesEveryRecordUnlessOneKindIsNamed() {
        assertThat(DumpKinds.choose(List.of(), true, false)).hasSameElementsAs(FrameRecords.KINDS);
        assertThat(DumpKinds.choose(List.of("leave"), true, false)).containsExactly("leave");
    }

    @Test
    void aKindIsNamedInAnyLetterCaseAndAMistakeGetsTheNearest() {
        assertThat(DumpKinds.choose(List.of("Probe-Reply"), false, false)).containsExactly("probe_reply");
        assertThatThrownBy(() -> DumpKinds.choose(List.of("fram"), false, false))
                .hasMessageContaining("'frame'");
    }
}
