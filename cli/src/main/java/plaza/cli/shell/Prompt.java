package plaza.cli.shell;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import picocli.CommandLine.Model.CommandSpec;
import plaza.cli.process.EnvironmentDefaults;
import plaza.cli.process.Exit;
import plaza.cli.terminal.Styles;
import plaza.engine.internal.support.Version;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.render.Tone;
import plaza.loadgen.report.render.terminal.Style;

/** The shell on a terminal: line editing, history and completion, and a Ctrl-C that stops only the command. */
public final class Prompt {
    private final Interpreter interpreter;
    private final CommandSpec shell;
    private final Terminal terminal;
    private final Style style;

    private Prompt(Interpreter interpreter, CommandSpec shell, Terminal terminal) {
        this.interpreter = interpreter;
        this.shell = shell;
        this.terminal = terminal;
        style = Styles.ofOutput(shell.commandLine());
    }

    /** Returns when the user leaves. */
    public static int converse(Interpreter interpreter, CommandSpec shell) throws IOException {
        try (Terminal terminal = TerminalBuilder.builder()
                .systemOutput(TerminalBuilder.SystemOutput.SysErrOrSysOut)
                .ffm(false)
                .graphemeCluster(false)
                .dumb(true)
                .build()) {
            return new Prompt(interpreter, shell, terminal).readAndRun();
        }
    }

    private int readAndRun() {
        LineReader reader = newReader();
        terminal.writer()
                .println("plaza " + Version.current() + ". Try 'add 100', then 'watch'. 'help' lists the commands.");
        int exit = Exit.OK;
        while (!interpreter.hasExited()) {
            try {
                ShellJob job = new ShellJob(interpreter, reader.readLine(prompt(exit)), shell.commandLine());
                terminal.handle(Terminal.Signal.INT, signal -> job.interrupt());
                exit = job.run();
            } catch (UserInterruptException discardedLine) {
                exit = Exit.OK;
            } catch (EndOfFileException controlD) {
                return Exit.OK;
            }
        }
        return exit;
    }

    private String prompt(int lastExit) {
        ShellSession session = interpreter.session();
        return (lastExit == Exit.OK ? "" : style.paint(Tone.BAD, "[" + lastExit + "] ")) + style.bold("plaza")
                + (session.isConnected()
                        ? style.accent(" (" + Amounts.count(session.clientCount(), "client") + ")")
                        : "")
                + "> ";
    }

    private LineReader newReader() {
        LineReaderBuilder reader = LineReaderBuilder.builder()
                .appName("plaza")
                .terminal(terminal)
                .parser(Interpreter.PARSER)
                .history(new ShellHistory())
                .completer(new ShellCompleter(interpreter.model()))
                // A threshold may hold "!=", which is no reference to the history.
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                // Pasted lines run one by one.
                .option(LineReader.Option.BRACKETED_PASTE, false)
                .option(LineReader.Option.CASE_INSENSITIVE, true);
        historyFile().ifPresent(file -> reader.variable(LineReader.HISTORY_FILE, file));
        return reader.build();
    }

    /** Without a place to write, the history lasts as long as the shell. */
    private Optional<Path> historyFile() {
        EnvironmentDefaults environment = EnvironmentDefaults.of(shell);
        String state = environment.get("XDG_STATE_HOME");
        String home = Optional.ofNullable(environment.get("HOME")).orElse(System.getProperty("user.home"));
        try {
            Path folder = Files.createDirectories(
                    state == null ? Path.of(home, ".local", "state", "plaza") : Path.of(state, "plaza"));
            return Optional.of(folder).filter(Files::isWritable).map(writable -> writable.resolve("history"));
        } catch (IOException | InvalidPathException readOnly) {
            return Optional.empty();
        }
    }
}
