package plaza.engine.catalog;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Something that happens once, which the application tells clients of: a line of chat, a hit, the end of a match. */
public final class EventType {
    /** The most fields that an event has. */
    public static final int MAX_FIELDS = CommandType.MAX_ARGUMENTS;

    private final String name;
    private final List<Field> fields;

    private EventType(String name, List<Field> fields) {
        this.name = Declarations.name(name);
        this.fields = Declarations.unowned("fields of " + name, fields, MAX_FIELDS);
    }

    /** Declares an event of at most {@value #MAX_FIELDS} fields, with different names. */
    public static EventType of(String name, Field... fields) {
        return new EventType(name, List.of(fields));
    }

    /** The event's name. */
    public String name() {
        return name;
    }

    /** Its fields, in the order in which their values are given. */
    public List<Field> fields() {
        return fields;
    }

    /** A field's place in {@link #fields}. Throws if it is not one of them. */
    public int indexOf(Field field) {
        return Declarations.indexOf(field, fields, name);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof EventType that && name.equals(that.name) && fields.equals(that.fields);
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, fields);
    }

    @Override
    public String toString() {
        return name + fields;
    }
}
