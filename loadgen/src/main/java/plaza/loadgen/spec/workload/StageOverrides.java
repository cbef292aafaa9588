package plaza.loadgen.spec.workload;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import plaza.engine.text.InputException;

/** What flags, or the keys at the top of a scenario, say of a run's stages. Each is null if it was not given. */
public record StageOverrides(
        @Nullable Integer clients,
        @Nullable ArrivalRate arrivalRate,
        @Nullable DurationRange stay,
        @Nullable Duration ramp,
        @Nullable Duration duration) {

    /** Stages of a scenario's own can have only their stay replaced. */
    public Stages applyTo(Stages base) {
        Arrivals arrivals = base.arrivals();
        if (arrivals == null && arrivalRate == null) {
            if (stay != null) {
                throw new InputException(
                        "A stay is for clients that arrive at a rate. Give --arrival-rate too, or 'arrival_rate' in a scenario.");
            }
            return base.changed(clients, ramp, duration);
        }
        if (clients != null) {
            throw new InputException(
                    "With an arrival rate, the count of clients follows from the rate and the stay. Give either the clients or the rate.");
        }
        return Stages.of(arrivals == null ? inPlaceOfClients(base, requireNonNull(arrivalRate)) : changed(arrivals));
    }

    private Arrivals inPlaceOfClients(Stages base, ArrivalRate rate) {
        if (!Stages.isRampThenSteady(base.stages())) {
            throw ownStages();
        }
        if (stay == null) {
            throw new InputException(
                    "Arrivals need to be told how long each client stays. Give --stay, or 'stay' in a scenario, such as 30s or 10s..2m.");
        }
        return Arrivals.of(
                rate,
                stay,
                requireNonNullElse(ramp, base.isRampAutomatic() ? Duration.ZERO : base.ramp()),
                requireNonNullElse(duration, base.stages().get(1).duration()));
    }

    private Arrivals changed(Arrivals base) {
        DurationRange newStay = requireNonNullElse(stay, base.stay());
        if (arrivalRate == null && ramp == null && duration == null) {
            return new Arrivals(base.stages(), newStay);
        }
        if (!base.hasOneRate()) {
            throw ownStages();
        }
        return Arrivals.of(
                requireNonNullElse(arrivalRate, base.highestRate()),
                newStay,
                requireNonNullElse(ramp, base.stages().get(0).duration()),
                requireNonNullElse(duration, base.stages().get(1).duration()));
    }

    private static InputException ownStages() {
        return new InputException(
                "The scenario has stages of its own, so --arrival-rate, --ramp and --duration do not apply. Change the stages.");
    }
}
