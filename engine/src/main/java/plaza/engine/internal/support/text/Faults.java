package plaza.engine.internal.support.text;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Collectors;

/** Throws in the application's code, as a warning tells of them. */
public final class Faults {
    private static final String INDENT = "    ";

    private Faults() {}

    /** The throw and its place, in one line. */
    public static String describe(Throwable fault) {
        StackTraceElement[] trace = fault.getStackTrace();
        return fault + (trace.length == 0 ? "" : " at " + trace[0]);
    }

    /** The whole stack with its causes, as indented lines of plain text. */
    public static String stackOf(Throwable fault) {
        StringWriter stack = new StringWriter();
        fault.printStackTrace(new PrintWriter(stack));
        return stack.toString()
                .lines()
                .map(line -> INDENT + PlainText.of(line.replace("\t", INDENT)))
                .collect(Collectors.joining("\n"));
    }

    /** A message that may end in a stack, made plain. Only an indented line stays a line, so none can pass for plaza's. */
    public static String plain(String message) {
        return PlainText.of(message).replace("\\n" + INDENT, "\n" + INDENT);
    }
}
