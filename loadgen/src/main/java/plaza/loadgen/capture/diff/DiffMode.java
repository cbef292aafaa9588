package plaza.loadgen.capture.diff;

import java.util.List;

/** What is compared. */
public enum DiffMode {
    /** The mirror, which holds from one applied frame to the next, and the events. */
    STATE(StepKind.MIRROR, StepKind.EVENT),
    /** The same, whatever keys the entities have. */
    CONTENT(StepKind.MIRROR_WITHOUT_KEYS, StepKind.EVENT),
    /** The frames, one against one in the order of their arrival. Events are a part of them. */
    BYTES(StepKind.FRAME);

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    final List<StepKind> stepKinds;

    DiffMode(StepKind... stepKinds) {
        this.stepKinds = List.of(stepKinds);
    }
}
