package plaza.loadgen.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import plaza.engine.text.InputException;
import plaza.loadgen.plan.Target;
import plaza.loadgen.server.ChildJvm;
import plaza.loadgen.server.ServerSpec;

/**
 * A server in a JVM of its own, so that its CPU time and pauses stay apart from the generator's. It stops when its
 * standard input ends, and so never outlives this process, however that dies.
 */
public final class ChildServer implements AutoCloseable {
    private static final String READY = "listening on ";
    private static final int STOP_PATIENCE_SECONDS = 4;

    private final Process process;
    private final Target target;

    private ChildServer(Process process, Target target) {
        this.process = process;
        this.target = target;
    }

    /**
     * Starts {@code plaza serve} with this JVM's class path and flags, and waits until it listens.
     *
     * @param mainClass the class that runs plaza's commands
     * @param warnings takes each line that the server logs, on any thread
     */
    public static ChildServer start(String mainClass, ServerSpec spec, String token, Consumer<String> warnings) {
        ProcessBuilder builder = describe(mainClass, spec);
        builder.environment().put("PLAZA_TOKEN", token);
        try {
            Process process = builder.start();
            BufferedReader output = process.inputReader(UTF_8);
            List<String> said = new ArrayList<>();
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                if (line.startsWith(READY)) {
                    said.forEach(warnings);
                    forward(output, warnings);
                    return new ChildServer(process, Target.parse(line.substring(READY.length())));
                }
                said.add(withoutPrefix(line));
            }
            throw new InputException(said.isEmpty() ? "The server ended before it listened." : String.join(" ", said));
        } catch (IOException e) {
            throw new InputException(
                    "Cannot start a server in another JVM: " + e.getMessage()
                            + ". Run 'plaza serve', and give its URL.",
                    e);
        }
    }

    public Target target() {
        return target;
    }

    public long pid() {
        return process.pid();
    }

    @Override
    public void close() {
        try {
            process.getOutputStream().close();
        } catch (IOException alreadyGone) {
            process.destroy();
        }
        if (process.onExit()
                .completeOnTimeout(process, STOP_PATIENCE_SECONDS, TimeUnit.SECONDS)
                .join()
                .isAlive()) {
            process.destroyForcibly().onExit().join();
        }
    }

    private static ProcessBuilder describe(String mainClass, ServerSpec spec) {
        ProcessBuilder builder = ChildJvm.running(List.of(mainClass, "serve", "--port=0", "--until-stdin-ends"));
        builder.command().addAll(spec.toArguments());
        if (Files.isExecutable(Path.of("/bin/sh"))) {
            // Ctrl-C reaches the whole process group, and the server must stay up for the partial report.
            builder.command().addAll(0, List.of("/bin/sh", "-c", "trap '' INT; exec \"$@\"", "plaza"));
        }
        // The flags that these stand for are in the command already, or were never meant for the server.
        builder.environment().keySet().removeIf(name -> name.startsWith("PLAZA_"));
        return builder;
    }

    private static void forward(BufferedReader output, Consumer<String> warnings) {
        Thread thread = new Thread(
                () -> {
                    try {
                        output.lines().map(ChildServer::withoutPrefix).forEach(warnings);
                    } catch (UncheckedIOException endedWithTheServer) {
                        // Nothing more can come.
                    }
                },
                "plaza-server-log");
        thread.setDaemon(true);
        thread.start();
    }

    private static String withoutPrefix(String line) {
        return line.replaceFirst("^(plaza( serve)?|warning): ", "");
    }
}
