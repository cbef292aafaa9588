package plaza.loadgen.server;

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

    private ChildJvm() {}

    /** Takes a main class and its arguments. The child's two output streams are one. */
    public static ProcessBuilder running(List<String> program) {
        List<String> command =
                new ArrayList<>(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.removeIf(flag -> flag.matches(NOT_FOR_A_CHILD));
        command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-cp", System.getProperty("java.class.path")));
        command.addAll(program);
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        // The flags that these stand for are in the command already.
        builder.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
        return builder;
    }
}
