package plaza.loadgen.experiment.capacity;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import plaza.loadgen.experiment.ExperimentReport;

/** Doubles the clients until a trial fails, halves the gap, and repeats the trials on both sides of it until they are settled. */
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
        if (lowestFailing().isEmpty() && passing < maxClients) {
            return OptionalInt.of(passing == 0 ? start : Math.min(maxClients, 2 * passing));
        }
        int failing = lowestFailing().map(Standing::clients).orElse(maxClients + 1);
        if (failing - passing > Math.max(1, passing * precision)) {
            return OptionalInt.of(passing == 0 ? Math.max(1, failing / STEP_DOWN) : (passing + failing) / 2);
        }
        return Stream.concat(lowestFailing().stream(), highestPassing().stream())
                .filter(standing -> !standing.isSettled())
                .mapToInt(Standing::clients)
                .findFirst();
    }

    public void add(Trial trial) {
        trials.add(trial);
    }

    /** What the trials so far come to. */
    public ExperimentReport result() {
        return CapacityReport.of(this);
    }

    List<Trial> trials() {
        return List.copyOf(trials);
    }

    /** The most clients that pass, below every number that fails, or 0. */
    int clients() {
        return highestPassing().map(Standing::clients).orElse(0);
    }

    Optional<Standing> highestPassing() {
        return standings().takeWhile(Standing::isPassing).reduce((lower, higher) -> higher);
    }

    Optional<Standing> lowestFailing() {
        return standings().filter(standing -> !standing.isPassing()).findFirst();
    }

    private Stream<Standing> standings() {
        return trials.stream()
                .collect(Collectors.groupingBy(Trial::clients, TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(count -> new Standing(count.getKey(), count.getValue()));
    }
}
