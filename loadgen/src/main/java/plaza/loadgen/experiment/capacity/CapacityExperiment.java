package plaza.loadgen.experiment.capacity;

import java.util.OptionalInt;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.text.InputException;
import plaza.loadgen.experiment.ExperimentReport;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Judgement;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.report.threshold.Threshold;
import plaza.loadgen.run.BotFaultException;
import plaza.loadgen.run.live.LiveRun;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.workload.Arrivals;
import plaza.loadgen.spec.workload.ProtocolSpec;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

/** Runs the trials that a {@link CapacitySearch} asks for, and reports what they come to. */
public final class CapacityExperiment {
    private final Scenario scenario;
    private final @Nullable Target target;
    private final CapacitySearch search;
    private String wire = Run.UNKNOWN;

    /** The search starts at the scenario's clients. With no target, each trial has a server of its own. */
    public CapacityExperiment(Scenario scenario, @Nullable Target target, int maxClients, double precision) {
        if (scenario.thresholds().isEmpty()) {
            String example = scenario.workload().protocol().isPlaza() ? "frame_latency.p99<50ms" : "join_time.p99<1s";
            throw new InputException(
                    "Capacity needs a threshold to meet. Give one, such as --threshold '" + example + "'.");
        }
        if (maxClients < 1 || maxClients > Stages.MAX_CLIENTS) {
            throw new InputException(
                    "--max-clients cannot be " + maxClients + ". Give 1 to " + Stages.MAX_CLIENTS + ".");
        }
        this.scenario = scenario;
        this.target = target;
        int most = Math.min(maxClients, mostClientsWithLogins(scenario.workload()));
        search = new CapacitySearch(scenario.workload().stages().clients(), most, precision);
    }

    /** Throws what keeps the first trial from running. Later trouble ends the search, and is in the report. */
    public ExperimentReport run(Function<Workload, Report> load, BooleanSupplier wantsStop, Consumer<String> progress) {
        boolean hasTried = false;
        for (OptionalInt next = search.next(); next.isPresent() && !wantsStop.getAsBoolean(); next = search.next()) {
            progress.accept("trying " + Amounts.count(next.getAsInt(), "client") + rateFor(next.getAsInt()));
            Trial trial;
            try {
                trial = attempt(next.getAsInt(), load);
            } catch (InputException trouble) {
                if (!hasTried && !(trouble instanceof BotFaultException)) {
                    throw trouble;
                }
                ExperimentReport report = search.result();
                report.invalid("The search ended early. " + trouble.getMessage());
                return withServerAndMachine(report);
            }
            hasTried = true;
            if (!wantsStop.getAsBoolean()) {
                progress.accept(trial.result() + ": " + trial.detail());
                search.add(trial);
            }
        }
        return withServerAndMachine(search.result());
    }

    private static int mostClientsWithLogins(Workload workload) {
        Arrivals arrivals = workload.stages().arrivals();
        int logins = workload.logins().size();
        if (logins == 0) {
            return Stages.MAX_CLIENTS;
        }
        return arrivals == null ? logins : arrivals.mostAtOnceWith(logins);
    }

    /** What a count of clients means in a run whose clients arrive at a rate, or else nothing. */
    private String rateFor(int clients) {
        Arrivals arrivals = scenario.workload().stages().scaledTo(clients).arrivals();
        return arrivals == null
                ? ""
                : " at once, from up to "
                        + Amounts.format(arrivals.highestRate().perSecond(), Unit.NUMBER) + " arrivals/s that stay "
                        + arrivals.stay();
    }

    private Trial attempt(int clients, Function<Workload, Report> load) {
        try {
            LiveRun.checkMachine(clients);
        } catch (InputException tooMany) {
            return new Trial(clients, Trial.Limit.GENERATOR, tooMany.getMessage());
        }
        Workload workload = scenario.workload();
        Report report = load.apply(workload.withStages(workload.stages().scaledTo(clients)));
        if (report.botFault().isPresent()) {
            throw new BotFaultException(report.botFault().get());
        }
        if (workload.protocol().isPlaza() && wire.equals(Run.UNKNOWN)) {
            wire = report.run().wire();
        }
        Report judged = Threshold.judgeAll(scenario.thresholds(), report);
        if (search.trials().isEmpty()) {
            requireData(judged, clients);
        }
        return Trial.of(clients, judged);
    }

    /** A figure that even a first, fully served trial lacks would fail every trial, as if the server had run out. */
    private static void requireData(Report report, int clients) {
        if (!report.valid() || report.abortedBy().isPresent() || report.total().count(Clients.JOINED) < clients) {
            return;
        }
        for (Judgement judgement : report.thresholds()) {
            if (!judgement.passed() && judgement.value().isEmpty()) {
                throw new InputException(
                        "The first trial could not judge %s. Check the name, or give more --clients or a longer --duration."
                                .formatted(judgement.describe()));
            }
        }
    }

    private ExperimentReport withServerAndMachine(ExperimentReport report) {
        report.fact(
                "server", target == null ? String.join(" ", scenario.server().toArguments()) : target.toString());
        if (!wire.equals(Run.UNKNOWN)) {
            report.json().put(ProtocolSpec.WIRE, wire);
            report.fact(ProtocolSpec.WIRE, wire);
        }
        if (scenario.workload().stages().arrivals() != null && search.clients() > 0) {
            report.fact("arrivals", Amounts.count(search.clients(), "client") + rateFor(search.clients()));
        }
        report.machine();
        if (target == null) {
            report.note("The server shared this machine with the generator. On its own it may take more.");
        }
        return report;
    }
}
