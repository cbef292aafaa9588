package plaza.cli.command;

import java.io.PrintWriter;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import plaza.cli.flags.CommandPart;
import plaza.cli.flags.OptionCandidates;
import plaza.cli.process.Exit;
import plaza.cli.reference.OptionsJson;
import plaza.cli.reference.OptionsText;
import plaza.engine.options.EngineOptions;
import plaza.engine.options.Setting;

@Command(
        name = "options",
        description = "List the engine's options, or explain one.",
        footer = {"  plaza options", "  plaza options EnterBudgetPerFrame", "  plaza options --json"})
final class OptionsCommand extends CommandPart implements Callable<Integer> {
    @Parameters(
            paramLabel = "NAME",
            arity = "0..1",
            completionCandidates = OptionCandidates.Plain.class,
            description = "The option to explain, in any letter case.")
    @Nullable
    String name;

    @Option(names = "--json", description = "Print one JSON document.")
    boolean json;

    @Override
    public Integer call() {
        PrintWriter out = out();
        if (name == null) {
            out.print(json ? OptionsJson.ofAll() : OptionsText.ofAll());
        } else {
            Setting<?> setting = EngineOptions.find(name);
            out.print(json ? OptionsJson.of(setting) : OptionsText.of(setting));
        }
        return Exit.OK;
    }
}
