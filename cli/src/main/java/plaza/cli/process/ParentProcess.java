package plaza.cli.process;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import plaza.loadgen.spec.server.ChildMessage;

/** The plaza that started this one as its server, and holds the other ends of its standard input and output. */
public final class ParentProcess {
    /** A world that is stuck must not outlive the parent by more than this. */
    private static final int STOP_PATIENCE_SECONDS = 5;

    private final PrintWriter out;
    private final String tag;

    public ParentProcess(PrintWriter out, String tag) {
        this.out = out;
        this.tag = tag;
    }

    /** Completes when standard input ends. The JVM halts soon after, whatever it is doing. */
    static CompletableFuture<Boolean> departure(Runnable onScratchRequest) {
        CompletableFuture<Boolean> gone = new CompletableFuture<>();
        Thread watcher = new Thread(
                () -> {
                    readToEnd(onScratchRequest);
                    CompletableFuture.delayedExecutor(STOP_PATIENCE_SECONDS, TimeUnit.SECONDS, Runnable::run)
                            .execute(() -> Runtime.getRuntime().halt(Exit.TROUBLE));
                    gone.complete(true);
                },
                "plaza-parent-watch");
        watcher.setDaemon(true);
        watcher.start();
        return gone;
    }

    public void tell(ChildMessage.Kind kind, String text) {
        try {
            out.println(new ChildMessage(kind, text).toLine(tag));
        } catch (StandardOutput.PipeClosedException parentIsGone) {
            // Standard input has ended too, which stops the server.
        }
    }

    /** Reads the descriptor itself, since a world can replace or lock {@code System.in}. */
    private static void readToEnd(Runnable onScratchRequest) {
        try {
            InputStream in = new FileInputStream(FileDescriptor.in);
            for (int next = in.read(); next >= 0; next = in.read()) {
                if (next == ChildMessage.TOGGLE_SCRATCH) {
                    onScratchRequest.run();
                }
            }
        } catch (IOException sameAsItsEnd) {
            // Either way the parent is gone.
        }
    }
}
