package plaza.cli.shell;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jline.reader.Parser;
import org.jline.reader.SyntaxError;
import org.jline.reader.impl.DefaultParser;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import plaza.cli.flags.CommandRunner;
import plaza.cli.flags.CommandSet;
import plaza.cli.process.EnvironmentDefaults;
import plaza.cli.process.Exit;
import plaza.cli.process.Failures;
import plaza.cli.terminal.Styles;
import plaza.engine.internal.support.text.Numbers;
import plaza.engine.text.InputException;

/** Runs the shell's lines, whether typed or read from a script. */
public final class Interpreter {
    static final List<String> BUILT_IN = List.of("help", "exit");
    static final Parser PARSER = new DefaultParser().eofOnUnclosedQuote(true);

    private final CommandSet commands;
    private final CommandLine shell;
    private final EnvironmentDefaults environment;
    private final ShellSession session;

    private volatile boolean hasExited;

    public Interpreter(CommandSet commands, CommandSpec shell, ShellSession session) {
        this.commands = commands;
        this.shell = shell.commandLine();
        this.environment = EnvironmentDefaults.of(shell);
        this.session = session;
    }

    /** Stops at the first line that fails, and returns its exit code. */
    public int runScript(String script) {
        List<String> lines = script.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            int exit = run(lines.get(i), shell.getOut());
            if (hasExited) {
                return exit;
            }
            if (exit != Exit.OK) {
                if (exit != Exit.PIPE_CLOSED) {
                    shell.getErr()
                            .println("plaza: The script stopped at line " + (i + 1) + ", with exit code " + exit + ".");
                }
                return exit;
            }
        }
        return Exit.OK;
    }

    /** Runs one line and returns its exit code. Every failure is reported. */
    int run(String line, PrintWriter out) {
        try {
            List<String> words = wordsOf(line);
            return words.isEmpty() ? Exit.OK : run(words, out);
        } catch (RuntimeException failure) {
            return new Failures(environment, shell.getErr()).report(failure);
        }
    }

    /** Whether a line may use the session: any but those that run one of plaza's own commands. */
    boolean steers(String line) {
        return !commands.names()
                .contains(withoutProgram(line).split("\\s", 2)[0].toLowerCase(Locale.ROOT));
    }

    /** Whether a line has asked to leave the shell. */
    boolean hasExited() {
        return hasExited;
    }

    ShellSession session() {
        return session;
    }

    /** Every command that a line can start with, but for those {@link #BUILT_IN}. */
    CommandSpec model() {
        return withSessionCommands().model();
    }

    private int run(List<String> words, PrintWriter out) {
        CommandRunner plaza = new CommandRunner(
                environment, out, shell.getErr(), shell.getColorScheme().ansi());
        List<String> rest = new ArrayList<>(words.subList(1, words.size()));
        switch (words.get(0)) {
            case "exit", "quit" -> {
                int code = rest.isEmpty() ? Exit.OK : (int) Numbers.parseWhole(String.join(" ", rest), 0, 255);
                hasExited = true;
                return code;
            }
            case "help", "--help", "-h" -> {
                if (rest.isEmpty() || BUILT_IN.contains(rest.get(0))) {
                    out.print(new ShellPages(Styles.ofOutput(shell)).help(model(), commands.names()));
                    out.flush();
                    return Exit.OK;
                }
                rest.add("--help");
                return plaza.run(withSessionCommands(), rest.toArray(String[]::new));
            }
            case "shell" -> throw new InputException("This is the shell already. 'connect URL' chooses a server.");
            default -> {
                return plaza.run(
                        words.get(0).startsWith("-") ? commands : withSessionCommands(), words.toArray(String[]::new));
            }
        }
    }

    private CommandSet withSessionCommands() {
        return commands.under(() -> new SessionCommands(session));
    }

    /** A line may be pasted from the manual, with {@code plaza} in front. */
    private static String withoutProgram(String line) {
        return line.strip().replaceFirst("(?i)^plaza(\\s+|$)", "");
    }

    private List<String> wordsOf(String line) {
        String text = withoutProgram(line);
        if (text.isEmpty() || text.startsWith("#")) {
            return List.of();
        }
        try {
            List<String> words = new ArrayList<>(PARSER.parse(text, text.length(), Parser.ParseContext.ACCEPT_LINE)
                    .words());
            if (!words.isEmpty() && !words.get(0).startsWith("-")) {
                words.set(0, words.get(0).toLowerCase(Locale.ROOT));
            }
            return words;
        } catch (SyntaxError e) {
            throw new InputException("A quote is not closed. Close it, or write \\ before it.", e);
        }
    }
}
