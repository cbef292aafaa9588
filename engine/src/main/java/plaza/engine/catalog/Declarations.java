package plaza.engine.catalog;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The checks that every declaration shares. */
final class Declarations {
    private static final int MAX_NAME_LENGTH = 64;

    private Declarations() {}

    static String name(String name) {
        if (name.isEmpty() || name.length() > MAX_NAME_LENGTH) {
            throw new IllegalArgumentException(
                    "A name takes 1 to " + MAX_NAME_LENGTH + " characters, not " + name.length());
        }
        return name;
    }

    /** An unchangeable copy of a list that is within its limit and repeats no name. */
    static <T> List<T> distinct(String what, List<T> items, int most, Function<T, String> nameOf) {
        if (items.size() > most) {
            throw new IllegalArgumentException("There are " + items.size() + " " + what + ", and the limit is " + most);
        }
        Set<String> seen = new HashSet<>();
        for (T item : items) {
            if (!seen.add(nameOf.apply(item))) {
                throw new IllegalArgumentException(
                        "Two " + what + " are named " + nameOf.apply(item) + ". Rename one.");
            }
        }
        return List.copyOf(items);
    }

    /** The checked fields of something that has no owner. */
    static List<Field> unowned(String what, List<Field> fields, int most) {
        for (Field field : fields) {
            if (field.isOwnerOnly()) {
                throw new IllegalArgumentException(
                        "Of the %s, %s is ownerOnly(), which only an entity's field can be.".formatted(what, field));
            }
        }
        return distinct(what, fields, most, Field::name);
    }

    static int indexOf(Field field, List<Field> fields, String owner) {
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i).equals(field)) {
                return i;
            }
        }
        throw new IllegalArgumentException(
                fields.stream().anyMatch(each -> each.name().equals(field.name()))
                        ? owner + " declares its field " + field + " in another way. Use the Field that the schema has."
                        : owner + " has no field " + field + ". Its fields are " + fields);
    }
}
