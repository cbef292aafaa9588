package plaza.loadgen.report.findings;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import plaza.loadgen.report.model.Counter;

/** Tests each cohort for each cause in its link or its own behaviour. A cause that several have is named once. */
final class CohortCauses {
    /** Each test gives the finding's text if the cohort shows its cause. */
    private static final Map<Cause, Function<CohortEvidence, Optional<String>>> TESTS = Map.of(
            Cause.NAIVE_RECOVERY, LinkCauses::naiveRecovery,
            Cause.BANDWIDTH_CAP, LinkCauses::bandwidthCap,
            Cause.LONG_ROUND_TRIP, LinkCauses::longRoundTrip,
            Cause.PACKET_LOSS, LinkCauses::packetLoss,
            Cause.JITTER, LinkCauses::jitter,
            Cause.WEDGED_CLIENTS, FaultCauses::wedged,
            Cause.PAUSED_CLIENTS, FaultCauses::paused,
            Cause.SLOW_READERS, FaultCauses::slowReaders,
            Cause.CHURN, FaultCauses::churn,
            Cause.DRIFT, FaultCauses::drift);

    private CohortCauses() {}

    static List<Finding> of(Evidence evidence, boolean wasHeldUp) {
        List<CohortEvidence> worstFirst = evidence.report().cohorts().entrySet().stream()
                .map(cohort -> new CohortEvidence(evidence, cohort.getKey(), cohort.getValue(), wasHeldUp))
                .filter(CohortEvidence::wasHarmed)
                .sorted(Comparator.comparingLong(cohort -> -cohort.incidents() - cohort.count(Counter.UNDERRUNS)))
                .toList();
        List<Finding> findings = new ArrayList<>();
        TESTS.forEach((cause, test) -> {
            List<CohortEvidence> showing = worstFirst.stream()
                    .filter(cohort -> test.apply(cohort).isPresent())
                    .toList();
            if (!showing.isEmpty()) {
                String text = test.apply(showing.get(0)).orElseThrow();
                findings.add(new Finding(cause, text + likewise(showing.subList(1, showing.size()))));
            }
        });
        return findings;
    }

    private static String likewise(List<CohortEvidence> others) {
        return others.isEmpty()
                ? ""
                : others.stream()
                        .map(CohortEvidence::quotedName)
                        .collect(Collectors.joining(", ", " The same happened in ", "."));
    }
}
