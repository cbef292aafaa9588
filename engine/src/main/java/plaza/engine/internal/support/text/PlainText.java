package plaza.engine.internal.support.text;

import java.util.Locale;

/** Makes text from outside safe to print: it cannot move the cursor, forge a log line or reorder its neighbours. */
public final class PlainText {
    private static final int MAX_QUOTED_CHARACTERS = 60;

    private PlainText() {}

    /** The text with every control, escape and bidirectional character spelt out. Applying it twice changes nothing. */
    public static String of(String text) {
        StringBuilder plain = new StringBuilder(text.length());
        text.codePoints().forEach(character -> append(plain, character));
        return plain.toString();
    }

    /** The text as an error message shows it: plain, in quotes, and cut short when it is long. */
    public static String quoted(String text) {
        boolean fits = text.codePointCount(0, text.length()) <= MAX_QUOTED_CHARACTERS;
        String shown = fits ? text : text.substring(0, text.offsetByCodePoints(0, MAX_QUOTED_CHARACTERS)) + "...";
        return "'" + of(shown) + "'";
    }

    private static void append(StringBuilder plain, int character) {
        switch (character) {
            case '\n' -> plain.append("\\n");
            case '\r' -> plain.append("\\r");
            case '\t' -> plain.append("\\t");
            default -> {
                if (actsOnTheDisplay(character)) {
                    plain.append(String.format(Locale.ROOT, "\\u%04x", character));
                } else {
                    plain.appendCodePoint(character);
                }
            }
        }
    }

    private static boolean actsOnTheDisplay(int character) {
        return switch (Character.getType(character)) {
            case Character.CONTROL, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR, Character.SURROGATE ->
                true;
            // Persian, the Indic scripts and emoji are spelt with the two joiners.
            case Character.FORMAT -> character != 0x200C && character != 0x200D;
            default -> false;
        };
    }
}
