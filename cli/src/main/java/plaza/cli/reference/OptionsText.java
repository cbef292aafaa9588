package plaza.cli.reference;

import picocli.CommandLine.Help;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Help.Column;
import picocli.CommandLine.Help.Column.Overflow;
import picocli.CommandLine.Help.TextTable;
import plaza.engine.options.EngineOptions;
import plaza.engine.options.Group;
import plaza.engine.options.Setting;

/** The engine's options for a terminal 80 columns wide. */
public final class OptionsText {
    private OptionsText() {}

    /** Each option's name, default and first sentence, by group. */
    public static String ofAll() {
        StringBuilder text = new StringBuilder();
        for (Group group : Group.values()) {
            TextTable table = table(
                    new Column(27, 2, Overflow.SPAN),
                    new Column(8, 0, Overflow.SPAN),
                    new Column(45, 0, Overflow.WRAP));
            EngineOptions.all().stream()
                    .filter(setting -> setting.group() == group)
                    .forEach(setting ->
                            table.addRowValues(setting.name(), setting.defaultText(), HelpSummary.of(setting.help())));
            text.append(group.title()).append('\n').append(table).append('\n');
        }
        return text + "Set one with -o Name=Value. 'plaza options NAME' says more.\n";
    }

    /** All that is known about one option. */
    public static String of(Setting<?> setting) {
        TextTable help = table(new Column(80, 2, Overflow.WRAP));
        help.addRowValues(setting.help());
        TextTable facts = table(new Column(14, 2, Overflow.SPAN), new Column(66, 0, Overflow.WRAP));
        facts.addRowValues("Default", setting.defaultText());
        facts.addRowValues("Allowed", setting.allowed());
        setting.sameness().ifPresent(same -> facts.addRowValues("Keeps", same.promise()));
        facts.addRowValues(
                "Set it", "-o " + setting.name() + "=" + setting.valuesToTry().get(1));
        facts.addRowValues("Measure it", "plaza measure " + setting.name());
        return setting.name() + "\n" + help + "\n" + facts;
    }

    private static TextTable table(Column... columns) {
        TextTable table = TextTable.forColumns(Help.defaultColorScheme(Ansi.OFF), columns);
        table.indentWrappedLines = 0;
        return table;
    }
}
