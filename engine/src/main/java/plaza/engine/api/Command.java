package plaza.engine.api;

import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.Field;

/** A command as the application receives it. It is valid only during that call. */
public interface Command {
    /** Which command this is. */
    CommandType type();

    /** Whether this is that command. */
    default boolean is(CommandType other) {
        return type().equals(other);
    }

    /** A number, which is always within its range. */
    double get(Field argument);

    /** A 64-bit integer, or an integer with a range. */
    long getLong(Field argument);

    /** A text, which is valid UTF-8 within its limit, and may hold any character. */
    String getText(Field argument);
}
