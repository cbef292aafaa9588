package plaza.loadgen.spec.server;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Describes a JVM like this one, with its class path and flags. */
public final class ChildJvm {
    /** A second debugger or profiler would fight the first for its port or file. */
    private static final String NOT_FOR_A_CHILD =
            "-agent.*|-javaagent.*|-XX:StartFlightRecording.*|-XX:DumpLoadedClassList.*|-Dcom\\.sun\\.management.*";

    private static final long DRAIN_PATIENCE_MILLIS = 1000;

    private ChildJvm() {}

    /** Takes a main class and its arguments. */
    public static ProcessBuilder running(List<String> program) {
        List<String> command =
                new ArrayList<>(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.removeIf(flag -> flag.matches(NOT_FOR_A_CHILD));
        command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-cp", System.getProperty("java.class.path")));
        command.addAll(program);
        ProcessBuilder builder = new ProcessBuilder(command);
        // The flags that these stand for are in the command already.
        builder.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
        return builder;
    }

    /** Copies what the child and its world print to this process's standard error, on a thread that ends with them. */
    public static Thread forwardErrors(Process child) {
        Thread thread = new Thread(
                () -> {
                    try {
                        child.getErrorStream().transferTo(System.err);
                    } catch (IOException endedWithTheChild) {
                        // Nothing more can come.
                    }
                },
                "plaza-child-errors");
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    /** Waits for the last of an ended child's output. A process that its world started may hold the pipe for ever. */
    public static void drain(Thread reader) {
        try {
            reader.join(DRAIN_PATIENCE_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
