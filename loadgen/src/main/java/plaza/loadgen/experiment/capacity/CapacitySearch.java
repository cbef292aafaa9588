package plaza.loadgen.experiment.capacity;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import plaza.engine.internal.support.text.Names;
import plaza.loadgen.experiment.ExperimentReport;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.render.Table;
import plaza.loadgen.report.render.Tone;

/** Doubles the clients until a trial fails, halves the gap, and runs the answer again. One failure rules a count out. */
public final class CapacitySearch {
    private static final int STEP_DOWN = 4;

    private final int start;
    private final int maxClients;
    private final double precision;
    private final List<Trial> trials = new ArrayList<>();

    /** A search that ends once the failing count is within {@code precision}, a share, of the passing one. */
    public CapacitySearch(int start, int maxClients, double precision) {
        this.start = Math.min(start, maxClients);
        this.maxClients = maxClients;
        this.precision = precision;
    }

    /** The clients for the next trial, until the search is over. */
    public OptionalInt next() {
        int passing = clients();
        Optional<Trial> lowestFailure = lowestFailure();
        if (lowestFailure.isEmpty() && passing < maxClients) {
            return OptionalInt.of(passing == 0 ? start : Math.min(maxClients, 2 * passing));
        }
        int failing = lowestFailure.map(Trial::clients).orElse(maxClients + 1);
        if (failing - passing > Math.max(1, passing * precision)) {
            return OptionalInt.of(passing == 0 ? Math.max(1, failing / STEP_DOWN) : (passing + failing) / 2);
        }
        return passing == 0 || isConfirmed() ? OptionalInt.empty() : OptionalInt.of(passing);
    }

    public void add(Trial trial) {
        trials.add(trial);
    }

    /** The most clients that passed, below every count that failed. */
    int clients() {
        int failing = lowestFailure().map(Trial::clients).orElse(Integer.MAX_VALUE);
        return trials.stream()
                .mapToInt(Trial::clients)
                .filter(clients -> clients < failing)
                .max()
                .orElse(0);
    }

    boolean isConfirmed() {
        int passing = clients();
        return trials.stream().filter(trial -> trial.clients() == passing).count() > 1;
    }

    Optional<Trial> lowestFailure() {
        return trials.stream().filter(trial -> !trial.passed()).min(Comparator.comparingInt(Trial::clients));
    }

    /** What the trials so far come to. */
    public ExperimentReport result() {
        ExperimentReport report = new ExperimentReport("plaza capacity", "trials");
        boolean isPartial = next().isPresent();
        Trial.Limit limit = lowestFailure().map(Trial::limit).orElse(Trial.Limit.NONE);
        boolean isLowerBound = isPartial || limit != Trial.Limit.SERVER;
        report.json()
                .put("clients", clients())
                .put("at_least", isLowerBound)
                .put("confirmed", isConfirmed())
                .put("limited_by", Names.of(limit))
                .put("partial", isPartial);
        String cause = lowestFailure()
                .map(trial ->
                        "At %s the %s: %s".formatted(Amounts.count(trial.clients()), trial.result(), trial.detail()))
                .orElse(
                        isPartial
                                ? "No trial had failed."
                                : "Every trial passed. Raise --max-clients to look further.");
        if (clients() > 0) {
            report.conclude(
                    isLowerBound ? Tone.WARNING : Tone.GOOD,
                    isPartial ? "PARTIAL" : "CAPACITY",
                    "The thresholds hold for %s%s, %s. %s"
                            .formatted(
                                    isLowerBound ? "at least " : "",
                                    Amounts.count(clients(), "client"),
                                    isConfirmed() ? "confirmed by a second run" : "in one run",
                                    cause));
        } else {
            report.conclude(Tone.BAD, isPartial ? "PARTIAL" : "NONE", "No trial passed. " + cause);
            report.missThresholds();
            if (limit == Trial.Limit.GENERATOR) {
                report.invalid("The generator ran out in the smallest trial, so nothing is known of the server.");
            }
        }
        Table table = new Table("clients", "result", "why").words(1, 2);
        for (Trial trial : trials) {
            table.row(
                    trial.passed() ? Tone.PLAIN : Tone.WARNING,
                    Amounts.count(trial.clients()),
                    trial.result(),
                    trial.detail());
            report.addRow()
                    .put("clients", trial.clients())
                    .put("passed", trial.passed())
                    .put("limited_by", Names.of(trial.limit()))
                    .put("detail", trial.detail());
        }
        report.table(table);
        return report;
    }
}
