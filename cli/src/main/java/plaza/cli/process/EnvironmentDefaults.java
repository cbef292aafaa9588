package plaza.cli.process;

import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IDefaultValueProvider;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;
import plaza.engine.internal.support.text.Switches;
import plaza.engine.text.InputException;

/** Gives each flag its default from the environment: {@code PLAZA_TICK_RATE} for {@code --tick-rate}. */
public final class EnvironmentDefaults implements IDefaultValueProvider {
    private final Map<String, String> variables;

    public EnvironmentDefaults(Map<String, String> variables) {
        this.variables = variables;
    }

    public static EnvironmentDefaults of(CommandSpec command) {
        return command.defaultValueProvider() instanceof EnvironmentDefaults environment
                ? environment
                : new EnvironmentDefaults(Map.of());
    }

    public static String variableFor(OptionSpec flag) {
        String name = flag.longestName().replaceFirst("^-+", "");
        return "PLAZA_" + name.replace('-', '_').toUpperCase(Locale.ROOT);
    }

    /** A variable's value; an empty one counts as unset. */
    @Nullable
    public String get(String variable) {
        String value = variables.get(variable);
        if (value == null || value.isBlank()) {
            return null;
        }
        // Kubernetes and Docker set PLAZA_PORT=tcp://10.0.0.1:7700 in every container beside a service named plaza.
        boolean isServiceLink = variable.equals("PLAZA_PORT") && value.contains("://");
        return isServiceLink ? null : value;
    }

    @Override
    public @Nullable String defaultValue(ArgSpec argument) {
        return argument instanceof OptionSpec flag && !isSwitch(flag) ? get(variableFor(flag)) : null;
    }

    /** Switches are set after parsing because picocli flips their default: PLAZA_JSON=1 would turn --json off. */
    public void applySwitches(ParseResult parsed) {
        for (OptionSpec flag : parsed.commandSpec().options()) {
            if (isSwitch(flag) && !flag.usageHelp() && !flag.versionHelp() && !parsed.hasMatchedOption(flag)) {
                applySwitch(flag);
            }
        }
        parsed.subcommands().forEach(this::applySwitches);
    }

    private void applySwitch(OptionSpec flag) {
        String value = get(variableFor(flag));
        try {
            if (value != null) {
                flag.setValue(Switches.parse(value));
            }
        } catch (InputException mistake) {
            throw mistake.at(variableFor(flag));
        }
    }

    private static boolean isSwitch(OptionSpec flag) {
        return flag.typeInfo().isBoolean() && !flag.isMultiValue();
    }
}
