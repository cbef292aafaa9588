package plaza.engine.internal.support;

import plaza.engine.internal.support.text.Resources;

/** The release of plaza that is running. */
public final class Version {
    private Version() {}

    /** The version that the build wrote, such as {@code 1.0.0}. */
    public static String current() {
        return Resources.text(Version.class, "version.txt").strip();
    }
}
