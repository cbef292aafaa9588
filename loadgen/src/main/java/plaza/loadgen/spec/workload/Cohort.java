package plaza.loadgen.spec.workload;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.Numbers;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;
import plaza.loadgen.report.model.Report;

/**
 * Clients that behave alike.
 *
 * @param weight its share of the clients is this over the sum of the weights
 * @param commands what its clients send at random, beside what their bot sends
 */
public record Cohort(
        String name,
        double weight,
        List<FaultSchedule> faults,
        Impairment link,
        List<CommandPlan> commands,
        @Nullable BotSpec bot) {
    /** The cohorts that need no scenario. */
    public static final List<String> BUILT_IN =
            List.of("healthy", "hidden", "slow", "wedged", "lossy", "churn", "teleport", "drift");

    private static final int MAX_NAME_LENGTH = 64;
    private static final Impairment LOSSY = new Impairment(0.05, Duration.ofMillis(80), Duration.ofMillis(20), 0, 0, 0);
    private static final CommandPlan TELEPORT =
            new CommandPlan("teleport", 0.2, Map.of(), Argument.RANDOM, mistake -> mistake.at("cohort teleport"));

    public Cohort {
        faults = List.copyOf(faults);
        commands = List.copyOf(commands);
        if (name.isBlank()
                || name.length() > MAX_NAME_LENGTH
                || Names.fold(name).equals(Report.STEADY)) {
            throw new InputException("A cohort cannot be named " + PlainText.quoted(name)
                    + ". Give 1 to 64 characters, and not 'steady'.");
        }
        if (!(weight >= 0 && Double.isFinite(weight))) {
            throw new InputException(
                    "The cohort " + PlainText.quoted(name) + " cannot have a share of " + weight + ". Give 0 or more.");
        }
    }

    /** A cohort with no bot. */
    public Cohort(String name, double weight, List<FaultSchedule> faults, Impairment link, List<CommandPlan> commands) {
        this(name, weight, faults, link, commands, null);
    }

    public static Cohort builtIn(String given, double weight) {
        String name = Names.fold(given);
        List<FaultSchedule.Kind> kinds = switch (name) {
            case "healthy", "lossy", "teleport" -> List.of();
            case "hidden" -> List.of(FaultSchedule.Kind.PAUSE);
            case "slow" -> List.of(FaultSchedule.Kind.SLOW);
            case "wedged" -> List.of(FaultSchedule.Kind.WEDGE);
            case "churn" -> List.of(FaultSchedule.Kind.CHURN);
            case "drift" -> List.of(FaultSchedule.Kind.DRIFT);
            default -> throw Names.unknown("cohort", given, BUILT_IN);
        };
        return new Cohort(
                name,
                weight,
                kinds.stream().map(FaultSchedule::builtIn).toList(),
                name.equals("lossy") ? LOSSY : Impairment.NONE,
                name.equals("teleport") ? List.of(CommandPlan.DEFAULT, TELEPORT) : List.of(CommandPlan.DEFAULT));
    }

    /** Reads {@code healthy=90,hidden=10}. A name is one of {@code defined} or else a built-in one, and alone has weight 1. */
    public static List<Cohort> parseMix(String mix, List<Cohort> defined) {
        List<Cohort> cohorts = new ArrayList<>();
        for (String part : mix.split(",", -1)) {
            String[] sides = part.split("=", 2);
            String name = sides[0].strip();
            double weight = sides.length == 1
                    ? 1
                    : Numbers.parseDecimal(sides[1].strip().replaceFirst("%$", ""));
            cohorts.add(defined.stream()
                    .filter(cohort -> Names.fold(cohort.name).equals(Names.fold(name)))
                    .map(cohort -> cohort.withWeight(weight))
                    .findFirst()
                    .orElseGet(() -> builtIn(name, weight)));
        }
        return cohorts;
    }

    public Cohort withWeight(double value) {
        return new Cohort(name, value, faults, link, commands, bot);
    }

    /** The bot takes the place of the default command. Commands that were asked for, such as a teleport, go on. */
    public Cohort withBot(BotSpec value) {
        List<CommandPlan> asked = commands.stream()
                .filter(command -> !command.equals(CommandPlan.DEFAULT))
                .toList();
        return new Cohort(name, weight, faults, link, asked, value);
    }

    public boolean has(FaultSchedule.Kind kind) {
        return faults.stream().anyMatch(fault -> fault.kind() == kind);
    }

    /** Everything that decides what its clients do. */
    String description() {
        String share = BigDecimal.valueOf(weight).stripTrailingZeros().toPlainString();
        StringJoiner text = new StringJoiner(", ").add("share " + share);
        faults.forEach(fault -> text.add(fault.toString()));
        if (!link.equals(Impairment.NONE)) {
            text.add(link.toString());
        }
        if (!commands.equals(bot == null ? List.of(CommandPlan.DEFAULT) : List.of())) {
            text.add("sends " + commands);
        }
        if (bot != null) {
            text.add("bot " + bot.description());
        }
        return text.toString();
    }
}
