package plaza.cli.shell;

import java.io.FilterWriter;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.PrintWriter;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine;
import plaza.cli.process.Exit;
import plaza.cli.process.Interruption;
import plaza.cli.process.StandardOutput;

/**
 * One typed line, run so that Ctrl-C brings the prompt back. A command that listens for an {@link Interruption} winds
 * down and writes what it has. Any other is cut off from standard output and left to end.
 */
final class ShellJob {
    private final Thread thread;
    private final PrintWriter err;
    private final CompletableFuture<Integer> exit = new CompletableFuture<>();
    private final boolean holdsTheSession;
    private volatile boolean wasInterrupted;

    ShellJob(Interpreter interpreter, String line, CommandLine shell) {
        err = shell.getErr();
        holdsTheSession = interpreter.steers(line);
        PrintWriter out = new PrintWriter(new UntilAbandoned(shell.getOut()), true);
        thread = new Thread(
                () -> {
                    try {
                        exit.complete(interpreter.run(line, out));
                    } finally {
                        exit.complete(Exit.TROUBLE);
                    }
                },
                "plaza-command");
        thread.setDaemon(true);
    }

    int run() {
        thread.start();
        int code = exit.join();
        return wasInterrupted ? Exit.INTERRUPTED : code;
    }

    /** May be called on any thread. */
    void interrupt() {
        if (exit.isDone()) {
            return;
        }
        wasInterrupted = true;
        // The terminal has echoed ^C.
        err.println();
        // The next line must not find the session in another thread's hands, and steering is soon over.
        if (!Interruption.requestAll() && !holdsTheSession) {
            exit.complete(Exit.INTERRUPTED);
            thread.interrupt();
        }
    }

    private final class UntilAbandoned extends FilterWriter {
        UntilAbandoned(PrintWriter out) {
            super(out);
        }

        @Override
        public void write(char[] characters, int offset, int length) throws IOException {
            write(new String(characters, offset, length), 0, length);
        }

        @Override
        public void write(String text, int offset, int length) throws IOException {
            if (exit.isDone()) {
                throw new StandardOutput.PipeClosedException(new InterruptedIOException());
            }
            super.write(text, offset, length);
        }
    }
}
