package plaza.loadgen.experiment.measure;

import java.util.List;
import java.util.stream.Stream;
import plaza.engine.options.EngineOptions;
import plaza.engine.options.Group;
import plaza.engine.options.Setting;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.Scenario;

/** An option and the values to compare. The first is the one that the others are measured against. */
public record OptionValues(Setting<?> setting, List<String> values, boolean isSweep) {
    /** Each arm of a timing holds a JVM for the whole of a round. */
    private static final int MAX_VALUES = 8;

    /** Reads {@code OPTION[=V1,V2,...]}. A single value is compared with the one that is in force. */
    public static OptionValues parse(String text, EngineOptions inForce) {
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
        if (sides.length == 1 && setting == EngineOptions.COLLAPSE_BELOW_WORK_UNITS) {
            return new OptionValues(setting, List.of("0", "max"), true);
        }
        return new OptionValues(setting, values.size() == 1 ? List.of(current, values.get(0)) : values, false);
    }

    /** The option that {@code OPTION[=V1,V2,...]} names. */
    public static Setting<?> settingOf(String text) {
        return EngineOptions.find(text.split("=", 2)[0].strip());
    }

    /** Whether the arms are timed in JVMs of their own, and not simulated. */
    public boolean isTimed() {
        return setting.group() == Group.SHAPE;
    }

    /** The scenario with one arm's value in force. */
    public Scenario arm(int arm, Scenario base) {
        EngineOptions options = base.server().options().with(setting.name(), values.get(arm));
        return new Scenario(
                base.server().withOptions(options.validate()),
                base.workload(),
                base.transport(),
                base.thresholds(),
                base.headers());
    }

    boolean isAgainstItself() {
        return values.stream().distinct().count() == 1;
    }

    private static <T> String valueIn(EngineOptions options, Setting<T> setting) {
        return setting.format(options.get(setting));
    }
}
