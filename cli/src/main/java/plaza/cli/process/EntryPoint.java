package plaza.cli.process;

/** Where a child JVM starts plaza. */
public final class EntryPoint {
    public static final String CLASS_NAME = "plaza.cli.Main";

    private EntryPoint() {}
}
