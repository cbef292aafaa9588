package plaza.loadgen.report.findings;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import plaza.loadgen.report.model.Report;

/** Draws the findings from a report. */
public final class Findings {
    private Findings() {}

    /** The causes that the report proves, and then the symptoms. A run without trouble has none, nor has one that a bot has spoilt. */
    public static List<Finding> of(Report report) {
        if (report.botFault().isPresent()) {
            return List.of();
        }
        Evidence evidence = new Evidence(report);
        List<Finding> findings = new ArrayList<>(TimingCauses.of(evidence));
        boolean wasHeldUp = !findings.isEmpty();
        // These rest on how a plaza server treats its sessions.
        if (report.total().metrics().areOfPlaza()) {
            findings.addAll(ServerCauses.of(evidence));
            findings.addAll(CohortCauses.of(evidence, wasHeldUp));
        }
        findings.sort(Comparator.comparing(Finding::cause));

        Symptoms.of(evidence, findings.stream().map(Finding::cause).toList())
                .forEach(symptom -> findings.add(new Finding(Cause.NONE, symptom)));
        return List.copyOf(findings);
    }

    /** The same, as text. */
    public static List<String> textsOf(Report report) {
        return of(report).stream().map(Finding::text).toList();
    }
}
