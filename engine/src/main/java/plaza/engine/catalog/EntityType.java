package plaza.engine.catalog;

import java.util.List;

/**
 * A kind of entity. Every entity has a position as well as these fields.
 *
 * @param name the type's name
 * @param fields at most {@value #MAX_FIELDS}, with different names
 */
public record EntityType(String name, List<Field> fields) {
    /** With the position, they fill a 32-bit mask of changes. */
    public static final int MAX_FIELDS = 31;

    /** Checks the declaration. */
    public EntityType {
        name = Declarations.name(name);
        fields = Declarations.distinct("fields of " + name, fields, MAX_FIELDS, Field::name);
    }

    /** Declares a type. */
    public static EntityType of(String name, Field... fields) {
        return new EntityType(name, List.of(fields));
    }

    /** A field's place in {@link #fields}. Throws if it is not one of them. */
    public int indexOf(Field field) {
        return Declarations.indexOf(field, fields, name);
    }
}
