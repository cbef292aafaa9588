package plaza.cli.reference;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import plaza.engine.internal.support.text.Names;
import plaza.engine.options.EngineOptions;
import plaza.engine.options.Group;
import plaza.engine.options.Sameness;
import plaza.engine.options.Setting;

/** The engine's options as the manual's page. */
final class OptionsPage {
    private static final String INTRODUCTION = """
            <!-- Written by bin/regenerate from EngineOptions.java. -->
            # Engine options

            Set an option with `-o Name=Value`, or under `options` in a [config file](configuration.md). Names match in
            any letter case, with or without `-` and `_`. `plaza options NAME` explains one, and `plaza measure NAME`
            compares its values on your workload.

            A bad value stops the start with the option's name, the value and what is allowed. So does an
            `IngressRingBytes` larger than `IngressPoolBudgetBytes`.
            """;

    private OptionsPage() {}

    /** The text of {@code docs/options.md}. */
    static String markdown() {
        return INTRODUCTION
                + Arrays.stream(Group.values()).map(OptionsPage::section).collect(Collectors.joining())
                + "\nThe last column says what holds whichever value is chosen:\n\n"
                + Arrays.stream(Sameness.values())
                        .map(same -> "- **" + Names.of(same) + "**: " + same.promise() + ".\n")
                        .collect(Collectors.joining());
    }

    private static String section(Group group) {
        List<Setting<?>> settings = EngineOptions.all().stream()
                .filter(setting -> setting.group() == group)
                .toList();
        String header = group == Group.SHAPE
                ? "| Option | Default | Allowed | Meaning | Same |\n|---|---|---|---|---|\n"
                : "| Option | Default | Allowed | Meaning |\n|---|---|---|---|\n";
        return "\n## " + group.title() + "\n\n" + group.summary() + "\n\n" + header
                + settings.stream().map(OptionsPage::row).collect(Collectors.joining());
    }

    private static String row(Setting<?> setting) {
        String same = setting.sameness()
                .map(sameness -> " " + Names.of(sameness) + " |")
                .orElse("");
        return "| `" + setting.name() + "` | " + setting.defaultText() + " | " + setting.allowed() + " | "
                + setting.help() + " |" + same + "\n";
    }
}
