package plaza.engine.internal.watchdog;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import plaza.engine.api.World;

/**
 * The part of a stack that is a user's code: a world's, or a bot's.
 *
 * @param entry the method by which the world was entered
 * @param line the innermost frame in the world's own package, which leaves out the libraries that it calls
 */
public record WorldCall(StackTraceElement entry, StackTraceElement line) {
    private static final String BOT = "bot";

    private static final Set<String> HOOKS = Stream.concat(
                    Stream.of(World.class.getMethods()).map(Method::getName), Stream.of("<init>", "<clinit>"))
            .collect(Collectors.toUnmodifiableSet());

    /** Runs code that a world has handed over, so that a stack shows it to be a call from the engine. */
    public static void run(Runnable worldsCode) {
        worldsCode.run();
    }

    /** The call that the engine has made to a world, if this stack is inside one. */
    public static Optional<WorldCall> ofHook(StackTraceElement[] stack) {
        return find(List.of(stack), true);
    }

    /** The same, or else any of a world's code: its own threads have no hook, and an overflowed stack has lost it. */
    public static Optional<WorldCall> ofAny(StackTraceElement[] stack) {
        return ofHook(stack).or(() -> find(List.of(stack), false));
    }

    /** The call into the package of a class, if this stack is inside one. */
    public static Optional<WorldCall> inPackageOf(String className, StackTraceElement[] stack) {
        return Stream.of(stack)
                .filter(frame -> isBeside(className, frame))
                .reduce((inner, outer) -> outer)
                .map(entry -> enteredAt(entry, List.of(stack)));
    }

    /** What the code is to plaza: a world, unless its class loader is named for another role. */
    public String role() {
        return BOT.equals(entry.getClassLoaderName()) ? BOT : "world";
    }

    /** The name of the world's class. */
    public String world() {
        return entry.getClassName();
    }

    /** The method as a message names it, such as {@code tick()}. */
    public String hook() {
        return switch (entry.getMethodName()) {
            case "<init>" -> "its constructor";
            case "<clinit>" -> "its static initialiser";
            default -> entry.getMethodName().startsWith("lambda$") ? "a lambda" : entry.getMethodName() + "()";
        };
    }

    /** The line, and the hook's own if that is another. */
    public String place() {
        return line.equals(entry) ? textOf(line) : textOf(line) + ", called from " + textOf(entry);
    }

    /** A frame as a throw prints it. One from a running thread would start with its class loader's name. */
    static String textOf(StackTraceElement frame) {
        return new StackTraceElement(
                        frame.getClassName(), frame.getMethodName(), frame.getFileName(), frame.getLineNumber())
                .toString();
    }

    private static Optional<WorldCall> find(List<StackTraceElement> stack, boolean needsHook) {
        boolean takesAny = !needsHook;
        for (int i = stack.size() - 1; i >= 0; i--) {
            StackTraceElement entry = stack.get(i);
            takesAny |= entry.getClassName().equals(WorldCall.class.getName());
            if ((takesAny || HOOKS.contains(entry.getMethodName())) && isOfAWorld(entry)) {
                return Optional.of(enteredAt(entry, stack));
            }
        }
        return Optional.empty();
    }

    private static WorldCall enteredAt(StackTraceElement entry, List<StackTraceElement> stack) {
        return new WorldCall(
                entry,
                stack.stream()
                        .filter(frame -> isBeside(entry.getClassName(), frame))
                        .findFirst()
                        .orElse(entry));
    }

    private static boolean isOfAWorld(StackTraceElement frame) {
        try {
            Class<?> type = Class.forName(frame.getClassName(), false, World.class.getClassLoader());
            return type != CheckedWorld.class
                    && (World.class.isAssignableFrom(type) || World.class.isAssignableFrom(type.getNestHost()));
        } catch (ClassNotFoundException | LinkageError fromAnotherLoader) {
            // Only a world is loaded from elsewhere. What the JVM generates has no name to load, and no source file.
            return frame.getFileName() != null || HOOKS.contains(frame.getMethodName());
        }
    }

    /** Whether a frame is of source code in the same package as a class. */
    private static boolean isBeside(String className, StackTraceElement frame) {
        return !frame.getClassName().contains("$$Lambda")
                && packageOf(frame.getClassName()).equals(packageOf(className));
    }

    private static String packageOf(String className) {
        return className.substring(0, className.lastIndexOf('.') + 1);
    }
}
