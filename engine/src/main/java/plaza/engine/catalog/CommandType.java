package plaza.engine.catalog;

import java.util.List;

/**
 * Something that a client can ask of the application.
 *
 * @param name the command's name
 * @param arguments at most {@value #MAX_ARGUMENTS}, with different names
 */
public record CommandType(String name, List<Field> arguments) {
    /** The most arguments that a command takes. */
    public static final int MAX_ARGUMENTS = 32;

    /** Checks the declaration. */
    public CommandType {
        name = Declarations.name(name);
        arguments = Declarations.distinct("arguments of " + name, arguments, MAX_ARGUMENTS, Field::name);
    }

    /** Declares a command. */
    public static CommandType of(String name, Field... arguments) {
        return new CommandType(name, List.of(arguments));
    }

    /** An argument's place in {@link #arguments}. Throws if it is not one of them. */
    public int indexOf(Field argument) {
        return Declarations.indexOf(argument, arguments, name);
    }
}
