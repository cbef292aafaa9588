package plaza.engine.catalog;

import java.util.List;

/**
 * Something that happens once, which the application tells clients of: a line of chat, a hit, the end of a match.
 *
 * @param name the event's name
 * @param fields at most {@value #MAX_FIELDS}, with different names
 */
public record EventType(String name, List<Field> fields) {
    /** The most fields that an event has. */
    public static final int MAX_FIELDS = CommandType.MAX_ARGUMENTS;

    /** Checks the declaration. */
    public EventType {
        name = Declarations.name(name);
        fields = Declarations.unowned("fields of " + name, fields, MAX_FIELDS);
    }

    /** Declares an event. */
    public static EventType of(String name, Field... fields) {
        return new EventType(name, List.of(fields));
    }

    /** A field's place in {@link #fields}. Throws if it is not one of them. */
    public int indexOf(Field field) {
        return Declarations.indexOf(field, fields, name);
    }
}
