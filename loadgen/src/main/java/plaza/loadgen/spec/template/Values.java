package plaza.loadgen.spec.template;

import org.jspecify.annotations.Nullable;

/** What placeholders stand for. */
@FunctionalInterface
public interface Values {
    Values NONE = name -> null;

    /** A plain value, as a message holds them, or null if there is none by this name yet. */
    @Nullable
    Object get(String name);
}
