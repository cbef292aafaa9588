package plaza.loadgen.spec.workload;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import plaza.engine.catalog.Schema;
import plaza.engine.internal.support.text.Names;
import plaza.engine.text.InputException;

/**
 * All that the clients of a run do.
 *
 * @param link what is done to every client's link, on top of its cohort's
 * @param logins the clients' credentials, which they take in the order of their ids, or none
 * @param data what each client's bot may read, which is as secret as a login
 */
public record Workload(
        Stages stages,
        List<Cohort> cohorts,
        Impairment link,
        double commandRateHz,
        long seed,
        List<String> logins,
        ClientData data,
        ProtocolSpec protocol) {
    public static final int USUAL_CLIENTS = 1000;
    public static final Duration USUAL_DURATION = Duration.ofSeconds(20);

    /** The entry of a {@link #description} that names any protocol but plaza's own. */
    public static final String PROTOCOL = "protocol";

    private static final int MAX_COHORTS = 64;

    private static final String STAGES = "stages";
    private static final String ARRIVALS = "arrivals";
    private static final String STAY = "stay";
    private static final String COMMAND_RATE_HZ = "command_rate_hz";
    private static final String LINK = "link";
    private static final String COHORT = "cohort ";

    public Workload {
        cohorts = List.copyOf(cohorts);
        logins = List.copyOf(logins);
        CommandPlan.checkRate(commandRateHz);
        if (cohorts.size() > MAX_COHORTS || cohorts.stream().allMatch(cohort -> cohort.weight() == 0)) {
            throw new InputException(
                    "A run needs a cohort with a share above 0, and has at most " + MAX_COHORTS + " cohorts.");
        }
        if (cohorts.stream().map(cohort -> Names.fold(cohort.name())).distinct().count() < cohorts.size()) {
            throw new InputException("A cohort is named twice. Give each one once.");
        }
        Arrivals arrivals = stages.arrivals();
        if (!logins.isEmpty() && arrivals != null && logins.size() < arrivals.loginsNeeded()) {
            throw new InputException(
                    "There are %s tokens, and %s clients can arrive within one stay, each of which needs its own. Give more tokens, a lower rate or a shorter stay."
                            .formatted(logins.size(), arrivals.loginsNeeded()));
        }
        if (!logins.isEmpty() && logins.size() < stages.clients()) {
            throw new InputException("There are %s tokens for %s clients. Give a token for each, or fewer clients."
                    .formatted(logins.size(), stages.clients()));
        }
    }

    /** A thousand healthy clients for 20 s. */
    public static Workload defaults() {
        return new Workload(
                Stages.of(USUAL_CLIENTS, null, USUAL_DURATION),
                List.of(Cohort.builtIn("healthy", 1)),
                Impairment.NONE,
                4,
                1,
                List.of(),
                ClientData.NONE,
                ProtocolSpec.PLAZA);
    }

    public Workload withStages(Stages value) {
        return new Workload(value, cohorts, link, commandRateHz, seed, logins, data, protocol);
    }

    public Workload withCohorts(List<Cohort> value) {
        return new Workload(stages, value, link, commandRateHz, seed, logins, data, protocol);
    }

    /** Adds the built-in cohorts that it lacks, as far as there is room, with no share of the clients. */
    public Workload withBuiltInCohorts() {
        List<String> taken = cohortNames().stream().map(Names::fold).toList();
        Stream<Cohort> others =
                Cohort.BUILT_IN.stream().filter(name -> !taken.contains(name)).map(name -> Cohort.builtIn(name, 0));
        return withCohorts(
                Stream.concat(cohorts.stream(), others).limit(MAX_COHORTS).toList());
    }

    public Workload withLink(Impairment value) {
        return new Workload(stages, cohorts, value, commandRateHz, seed, logins, data, protocol);
    }

    public Workload withCommandRateHz(double value) {
        return new Workload(stages, cohorts, link, value, seed, logins, data, protocol);
    }

    public Workload withSeed(long value) {
        return new Workload(stages, cohorts, link, commandRateHz, value, logins, data, protocol);
    }

    public Workload withLogins(List<String> value) {
        return new Workload(stages, cohorts, link, commandRateHz, seed, value, data, protocol);
    }

    /** A client's login, or an empty string. Arrivals use the logins again once all have been taken. */
    public String loginOf(int client) {
        return logins.isEmpty() ? "" : logins.get(client % logins.size());
    }

    public Workload withProtocol(ProtocolSpec value) {
        return new Workload(stages, cohorts, link, commandRateHz, seed, logins, data, value);
    }

    public Workload withData(ClientData value) {
        return new Workload(stages, cohorts, link, commandRateHz, seed, logins, value, protocol);
    }

    /** Gives a bot to every cohort that has none of its own. */
    public Workload withBot(BotSpec bot) {
        return withCohorts(cohorts.stream()
                .map(cohort -> cohort.bot() == null ? cohort.withBot(bot) : cohort)
                .toList());
    }

    public boolean hasBots() {
        return cohorts.stream().anyMatch(cohort -> cohort.bot() != null);
    }

    public List<String> cohortNames() {
        return cohorts.stream().map(Cohort::name).toList();
    }

    /** The index in {@link #cohorts} of each client's cohort. */
    public int[] assignCohorts() {
        return IntStream.generate(new CohortSequence(cohorts)::next)
                .limit(stages.clients())
                .toArray();
    }

    /** A cohort's commands, matched with a catalog. Throws {@link InputException} for one that it lacks. */
    public List<CommandPlan.Bound> commandsOf(Cohort cohort, Schema schema) {
        return cohort.commands().stream()
                .flatMap(plan -> plan.bind(schema, commandRateHz).stream())
                .toList();
    }

    /** Finds every mistake that only a catalog shows. */
    public void check(Schema schema) {
        cohorts.forEach(cohort -> commandsOf(cohort, schema));
    }

    /** For the report, which tells two runs of one workload by it. It holds no credential. */
    public Map<String, String> description() {
        Map<String, String> description = new LinkedHashMap<>();
        description.put("clients", Integer.toString(stages.clientsInAll()));
        Arrivals arrivals = stages.arrivals();
        if (arrivals == null) {
            description.put(STAGES, stages.toString());
        } else {
            description.put(ARRIVALS, arrivals.describeStages());
            description.put(STAY, arrivals.stay().toString());
        }
        if (protocol.isPlaza()) {
            description.put(
                    COMMAND_RATE_HZ,
                    BigDecimal.valueOf(commandRateHz).stripTrailingZeros().toPlainString());
        } else {
            description.put(PROTOCOL, protocol.description());
        }
        description.put(LINK, link.toString());
        cohorts.forEach(cohort -> description.put(COHORT + cohort.name(), cohort.description()));
        return description;
    }

    /** What the clients do on purpose, as values that a report's findings can use. */
    public PlannedLoad plan() {
        double totalWeight = cohorts.stream().mapToDouble(Cohort::weight).sum();
        return new PlannedLoad(
                stages.arrivals() == null ? stages.stages() : List.of(),
                stages.arrivals(),
                cohorts.stream()
                        .map(cohort -> new PlannedCohort(
                                cohort.name(),
                                cohort.weight() / totalWeight,
                                link.followedBy(cohort.link()),
                                cohort.faults(),
                                cohort.commands().stream()
                                        .mapToDouble(
                                                command -> protocol.isPlaza() ? command.rateHzOr(commandRateHz) : 0)
                                        .sum(),
                                cohort.bot() == null ? null : cohort.bot().name()))
                        .toList());
    }

    /** The names in a {@link #description} whose values a plan holds too. */
    public static List<String> entriesCoveredBy(PlannedLoad plan) {
        List<String> names = new ArrayList<>(List.of(STAGES, ARRIVALS, STAY, COMMAND_RATE_HZ, LINK));
        plan.cohorts().forEach(cohort -> names.add(COHORT + cohort.name()));
        return names;
    }

    @Override
    public String toString() {
        return description().toString();
    }
}
