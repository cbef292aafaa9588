package plaza.engine.internal.support.text;

import plaza.engine.text.InputException;

/** The words for a setting that is either on or off. */
public final class Switches {
    private Switches() {}

    /** Reads on and off, and their synonyms in YAML, JSON and shell scripts. */
    public static boolean parse(String text) {
        return switch (Names.fold(text)) {
            case "on", "true", "yes" -> true;
            case "off", "false", "no" -> false;
            default ->
                switch (text.strip()) {
                    case "1" -> true;
                    case "0" -> false;
                    default -> throw new InputException(PlainText.quoted(text) + " is neither on nor off.");
                };
        };
    }

    /** The word that {@link #parse} reads back. */
    public static String format(boolean isOn) {
        return isOn ? "on" : "off";
    }
}
