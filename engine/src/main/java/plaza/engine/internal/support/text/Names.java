package plaza.engine.internal.support.text;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import plaza.engine.text.InputException;

/** Matches the names that people type, and suggests the nearest when none matches. */
public final class Names {
    /** Longer than any real name; it bounds the quadratic comparison. */
    private static final int MAX_COMPARED_CHARACTERS = 100;
    /** More names than this would bury the suggestion. */
    private static final int MAX_LISTED_NAMES = 10;

    private static final int MIN_FRAGMENT_CHARACTERS = 3;
    private static final int MAX_SLIPS = 2;

    private Names() {}

    /** The form in which names are compared: {@code MaxSessions}, {@code max-sessions} and {@code MAX_SESSIONS} agree. */
    public static String fold(String name) {
        return name.strip().toLowerCase(Locale.ROOT).replace("-", "").replace("_", "");
    }

    /** The valid name most like the given one, the first of them in a tie. There must be at least one. */
    public static String nearest(String given, Collection<String> valid) {
        String folded = fold(given);
        String typed = folded.substring(0, Math.min(folded.length(), MAX_COMPARED_CHARACTERS));
        return valid.stream()
                .min(Comparator.comparingDouble(name -> unlikeness(typed, fold(name))))
                .orElseThrow(() -> new IllegalArgumentException("There are no names to choose from."));
    }

    /** Whether one name could be a slip for the other. */
    public static boolean areAlike(String given, String valid) {
        return Math.max(given.length(), valid.length()) <= MAX_COMPARED_CHARACTERS
                && editDistance(fold(given), fold(valid)) <= MAX_SLIPS;
    }

    /** The error for a name that is not valid. {@code kind} says what it should have named, such as "option". */
    public static InputException unknown(String kind, String given, Collection<String> valid) {
        String message = "Unknown " + kind + " " + PlainText.quoted(given) + ".";
        if (valid.isEmpty()) {
            return new InputException(message + " There are none here.");
        }
        message += " Did you mean " + PlainText.quoted(nearest(given, valid)) + "?";
        if (valid.size() > 1 && valid.size() <= MAX_LISTED_NAMES) {
            message += " Choose from: " + PlainText.of(String.join(", ", valid)) + ".";
        }
        return new InputException(message);
    }

    /** The declaration with exactly this name. Throws {@link #unknown} if there is none, and otherwise allocates nothing. */
    public static <T> T find(String kind, String given, List<T> declared, Function<T, String> nameOf) {
        for (int i = 0; i < declared.size(); i++) {
            if (nameOf.apply(declared.get(i)).equals(given)) {
                return declared.get(i);
            }
        }
        throw unknown(kind, given, declared.stream().map(nameOf).toList());
    }

    /** The same for a name that a person has typed, and so may have spelt another way. */
    public static <T> T findTyped(String kind, String given, List<T> declared, Function<T, String> nameOf) {
        return Stream.concat(
                        declared.stream().filter(each -> nameOf.apply(each).equals(given)),
                        declared.stream()
                                .filter(each -> fold(nameOf.apply(each)).equals(fold(given))))
                .findFirst()
                .orElseGet(() -> find(kind, given, declared, nameOf));
    }

    /** The constant with the given name, however it is spelt. */
    public static <E extends Enum<E>> E parseEnum(String kind, String given, Class<E> type) {
        String folded = fold(given);
        return Arrays.stream(type.getEnumConstants())
                .filter(constant -> fold(constant.name()).equals(folded))
                .findFirst()
                .orElseThrow(() -> unknown(kind, given, allOf(type)));
    }

    /** A constant as users see it: lower case, with hyphens. */
    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static List<String> allOf(Class<? extends Enum<?>> type) {
        return Arrays.stream(type.getEnumConstants()).map(Names::of).toList();
    }

    /** Edits needed, except that a fragment of a name ranks between one slip of the finger and two. */
    private static double unlikeness(String typed, String name) {
        int edits = editDistance(typed, name);
        boolean isFragment = typed.length() >= MIN_FRAGMENT_CHARACTERS && name.contains(typed);
        return isFragment ? Math.min(edits, 1 + (double) edits / name.length()) : edits;
    }

    /** Insertions, deletions, substitutions and swaps of neighbours, each counting one. */
    private static int editDistance(String from, String to) {
        int[][] edits = new int[from.length() + 1][to.length() + 1];
        for (int i = 0; i <= from.length(); i++) {
            for (int j = 0; j <= to.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int substitute = edits[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(substitute, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                if (i > 1
                        && j > 1
                        && from.charAt(i - 1) == to.charAt(j - 2)
                        && from.charAt(i - 2) == to.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[from.length()][to.length()];
    }
}
