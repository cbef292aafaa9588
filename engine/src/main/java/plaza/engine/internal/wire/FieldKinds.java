package plaza.engine.internal.wire;

import plaza.engine.catalog.Field;

/** Checks that an application reads or writes a field as what it is. */
public final class FieldKinds {
    private FieldKinds() {}

    public static void requireNumber(Field field) {
        if (!field.hasRange()) {
            throw mismatch(field);
        }
    }

    public static void requireWhole(Field field) {
        if (field.kind() == Field.Kind.DECIMAL || field.kind() == Field.Kind.TEXT) {
            throw mismatch(field);
        }
    }

    public static void requireText(Field field) {
        if (field.kind() != Field.Kind.TEXT) {
            throw mismatch(field);
        }
    }

    static IllegalArgumentException mismatch(Field field) {
        return new IllegalArgumentException("Field " + field
                + switch (field.kind()) {
                    case TEXT -> " is a text. Give it a String, and read it with getText.";
                    case INT64 -> " is a 64-bit integer. Give it a long, and read it with getLong.";
                    case BOOLEAN, INTEGER, DECIMAL ->
                        " is a number. Give it a number or a boolean, and read it with get.";
                });
    }
}
