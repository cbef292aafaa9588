package plaza.cli.process;

import plaza.engine.internal.watchdog.WorldCall;

/** A shutdown hook for a world that calls {@code System.exit}, whose exit code would otherwise pass for a verdict. */
public final class WorldExitHook implements Runnable {
    @Override
    public void run() {
        for (StackTraceElement[] stack : Thread.getAllStackTraces().values()) {
            if (isExitOfAnother(stack)) {
                WorldCall.ofAny(stack).ifPresent(WorldExitHook::halt);
            }
        }
    }

    /** Every command ends here, so plaza's own exit is told apart without loading a class. */
    private static boolean isExitOfAnother(StackTraceElement[] stack) {
        for (int i = 0; i < stack.length; i++) {
            if (stack[i].getClassName().equals(Runtime.class.getName())
                    && stack[i].getMethodName().equals("exit")) {
                return i + 2 >= stack.length || !stack[i + 2].getClassName().equals(EntryPoint.CLASS_NAME);
            }
        }
        return false;
    }

    /** The other hooks would wait for a command that cannot go on. */
    private static void halt(WorldCall call) {
        System.err.println("plaza: The %s %s called System.exit in %s, at %s. Throw an exception instead."
                .formatted(call.role(), call.world(), call.hook(), call.place()));
        Runtime.getRuntime().halt(Exit.TROUBLE);
    }
}
