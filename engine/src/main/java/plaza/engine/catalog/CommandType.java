package plaza.engine.catalog;

import java.util.List;

/**
 * Something that a client can ask of the application.
 *
 * @param name the command's name
 * @param arguments at most {@value #MAX_ARGUMENTS}, with different names
 * @param isReliable whether it is sent again until the server has applied it
 */
public record CommandType(String name, List<Field> arguments, boolean isReliable) {
    /** The most arguments that a command takes. */
    public static final int MAX_ARGUMENTS = 32;

    /** Checks the declaration. */
    public CommandType {
        name = Declarations.name(name);
        arguments = Declarations.unowned("arguments of " + name, arguments, MAX_ARGUMENTS);
    }

    /** Declares a command that may be lost. */
    public CommandType(String name, List<Field> arguments) {
        this(name, arguments, false);
    }

    /** Declares a command. */
    public static CommandType of(String name, Field... arguments) {
        return new CommandType(name, List.of(arguments));
    }

    /** This command, applied once and in order with the other reliable ones, through loss and a resume. */
    public CommandType reliable() {
        return new CommandType(name, arguments, true);
    }

    /** An argument's place in {@link #arguments}. Throws if it is not one of them. */
    public int indexOf(Field argument) {
        return Declarations.indexOf(argument, arguments, name);
    }
}
