package plaza.loadgen.spec.workload;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;

/**
 * A command that clients send at a steady rate.
 *
 * @param name its name in the catalog, or null for the catalog's first, if it has any
 * @param rateHz how many a second, or null for the run's command rate
 * @param otherwise what an argument does that is not named
 * @param locate adds the place in a scenario file to a mistake, which can only be found once the catalog is known
 */
public record CommandPlan(
        @Nullable String name,
        @Nullable Double rateHz,
        Map<String, Argument> arguments,
        Argument otherwise,
        UnaryOperator<InputException> locate) {

    /** What a client sends unless it is told otherwise. */
    public static final CommandPlan DEFAULT =
            new CommandPlan(null, null, Map.of(), Argument.WALK, UnaryOperator.identity());

    public static final int MAX_RATE_HZ = 1000;

    /** A plan matched with a catalog's command, with a source for each of its arguments. */
    public record Bound(CommandType type, List<Argument> arguments, long periodNanos) {}

    public CommandPlan {
        arguments = Collections.unmodifiableMap(new LinkedHashMap<>(arguments));
        if (rateHz != null) {
            checkRate(rateHz);
        }
    }

    static void checkRate(double hertz) {
        if (hertz != 0 && !(hertz >= 1e-6 && hertz <= MAX_RATE_HZ)) {
            throw new InputException(
                    "A client cannot send " + hertz + " commands a second. Give 0 to " + MAX_RATE_HZ + ".");
        }
    }

    double rateHzOr(double defaultRateHz) {
        return rateHz == null ? defaultRateHz : rateHz;
    }

    /** Gives nothing where there is nothing to send. */
    Optional<Bound> bind(Schema schema, double defaultRateHz) {
        double hertz = rateHzOr(defaultRateHz);
        if (name == null && schema.commands().isEmpty()) {
            return Optional.empty();
        }
        try {
            CommandType type = name == null
                    ? schema.commands().get(0)
                    : find("command", name, schema.commands(), CommandType::name);
            List<Argument> sources =
                    new ArrayList<>(Collections.nCopies(type.arguments().size(), otherwise));
            arguments.forEach((key, source) -> {
                Field field = find("argument", key, type.arguments(), Field::name);
                source.check(field);
                sources.set(type.indexOf(field), source);
            });
            return hertz == 0
                    ? Optional.empty()
                    : Optional.of(new Bound(type, List.copyOf(sources), Math.round(1e9 / hertz)));
        } catch (InputException mistake) {
            throw locate.apply(mistake);
        }
    }

    @Override
    public String toString() {
        return (name == null ? "first" : name)
                + (rateHz == null ? "" : " at " + rateHz + " Hz")
                + (arguments.isEmpty() ? "" : " " + arguments);
    }

    private static <T> T find(String kind, String given, List<T> declared, Function<T, String> nameOf) {
        if (declared.isEmpty()) {
            throw new InputException("The server's catalog has no " + kind + " " + PlainText.quoted(given)
                    + ", nor any other. Leave it out.");
        }
        return Names.findTyped(kind, given, declared, nameOf);
    }
}
