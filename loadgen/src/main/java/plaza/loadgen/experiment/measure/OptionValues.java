package plaza.loadgen.experiment.measure;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import plaza.engine.options.EngineOptions;
import plaza.engine.options.Group;
import plaza.engine.options.Setting;
import plaza.engine.text.InputException;
import plaza.loadgen.experiment.measure.timing.RoundPlan;
import plaza.loadgen.spec.Scenario;

/**
 * An option and the values to compare. The first is the one that the others are measured against.
 *
 * @param isTimed whether the arms are timed, and not simulated
 */
public record OptionValues(Setting<?> setting, List<String> values, boolean isTimed, boolean isSweep) {
    /** A round holds an engine and a world for each. */
    private static final int MAX_VALUES = 8;

    /** Reads {@code OPTION[=V1,V2,...]}. A single value is compared with the one that is in force. */
    public static OptionValues parse(String text, EngineOptions inForce, @Nullable String metricName) {
        String[] sides = text.split("=", 2);
        Setting<?> setting = settingOf(text);
        String current = valueIn(inForce, setting);
        List<String> values = sides.length == 1
                ? Stream.concat(Stream.of(current), setting.valuesToTry().stream())
                        .distinct()
                        .toList()
                : Stream.of(sides[1].split(",", -1))
                        .map(value -> valueIn(
                                inForce.with(setting.name(), value.strip()).validate(), setting))
                        .toList();
        if (values.size() > MAX_VALUES) {
            throw new InputException(
                    "%s values are too many to measure at once. Give at most %s.".formatted(values.size(), MAX_VALUES));
        }
        boolean isTimed = isTimed(setting, metricName);
        if (isTimed && sides.length == 1 && setting == EngineOptions.COLLAPSE_BELOW_WORK_UNITS) {
            return new OptionValues(setting, List.of("0", "max"), true, true);
        }
        return new OptionValues(setting, values.size() == 1 ? List.of(current, values.get(0)) : values, isTimed, false);
    }

    /** The option that {@code OPTION[=V1,V2,...]} names. */
    public static Setting<?> settingOf(String text) {
        return EngineOptions.find(text.split("=", 2)[0].strip());
    }

    /** Only a shape of the tick is timed, and only if it is not ranked by something that clients or bots see. */
    public static boolean isTimed(Setting<?> setting, @Nullable String metricName) {
        return setting.group() == Group.SHAPE && TickMetric.find(metricName).isPresent();
    }

    /** What each round does, if the arms are timed. */
    public RoundPlan roundPlan(Scenario base) {
        List<Scenario> arms = IntStream.range(0, values.size())
                .mapToObj(arm -> arm(arm, base))
                .toList();
        int clients = base.workload().stages().clients();
        return isSweep ? RoundPlan.forSweep(arms, clients) : RoundPlan.forOneSize(arms, clients);
    }

    /** The scenario with one arm's value in force. */
    Scenario arm(int arm, Scenario base) {
        EngineOptions options = base.server().options().with(setting.name(), values.get(arm));
        return base.withServer(base.server().withOptions(options.validate()));
    }

    boolean isAgainstItself() {
        return values.stream().distinct().count() == 1;
    }

    private static <T> String valueIn(EngineOptions options, Setting<T> setting) {
        return setting.format(options.get(setting));
    }
}
