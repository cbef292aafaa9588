package plaza.loadgen.spec.workload;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import plaza.engine.internal.support.text.Names;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.document.CsvTable;
import plaza.loadgen.spec.document.CsvTable.Line;

/**
 * Finds the heading in a file of logins, which need not have one. A wrong answer would give each client its neighbour's
 * login, so a line that could be either is refused.
 */
final class LoginHeadings {
    private static final String TOKEN = "token|jwt|ticket|apikey";
    /** Words that head a column, and that nobody has as a login. */
    private static final String HEADING = TOKEN + "|login|username|credential|email";
    /** Words that head a column, but may be a login or a password too. */
    private static final String HEADING_OR_VALUE = "user|player|account|client|name|id|password|pass|pwd|secret|key"
            + "|access|auth|bearer|session|api|value|code|address";

    private static final Pattern KNOWN = Pattern.compile("(?:(?:" + HEADING + "|" + HEADING_OR_VALUE + ")s?){1,3}");
    private static final Pattern CERTAIN = Pattern.compile(HEADING);
    private static final Pattern TOKENS = Pattern.compile(TOKEN);
    private static final Pattern WORDS =
            Pattern.compile("(?:(?:\\p{L}\\p{Ll}++(?:\\p{Lu}\\p{Ll}++)?+|\\p{Lu}++|\\p{Lo}++)(?:[_,;|\\t\\-]++|$))++");

    /** Enough lines below any title and heading to show what a login looks like. */
    private static final int COMPARED_LINES = 100;

    private LoginHeadings() {}

    /** The heading line, if there is one. Only titles stand above it. */
    static Optional<Line> find(CsvTable table) {
        List<Line> lines = table.lines();
        Optional<Line> heading = Optional.empty();
        // A single value on the last line is a login whatever it says, or there would be none.
        int candidates = lines.size() - (width(lines.get(lines.size() - 1)) > 1 ? 0 : 1);
        for (Line line : lines.subList(0, Math.min(candidates, CsvTable.MAX_TITLE_LINES))) {
            if (isHeading(line, lines) && areTitlesAbove(line, lines)) {
                heading = Optional.of(line);
            } else if (isHeading(line, lines) && heading.isEmpty()) {
                throw ambiguous(table, line);
            }
        }
        if (heading.isEmpty()
                && lines.size() > 1
                && (!knownNames(lines.get(0), lines).isEmpty() || firstIsUnlikeTheRest(lines))) {
            throw ambiguous(table, lines.get(0));
        }
        return heading;
    }

    /** Whether a column holds what is a whole login by itself. */
    static boolean namesTokens(String heading) {
        return isKnown(heading) && TOKENS.matcher(letters(heading)).find();
    }

    private static boolean isHeading(Line line, List<Line> lines) {
        List<String> names = knownNames(line, lines);
        return names.size() > 1
                || names.stream()
                        .anyMatch(name -> CERTAIN.matcher(letters(name)).find());
    }

    private static boolean areTitlesAbove(Line heading, List<Line> lines) {
        return lines.subList(0, lines.indexOf(heading)).stream()
                .allMatch(line -> !line.text().equals(heading.text())
                        && (isHeading(line, lines) || isProse(line) || width(line) < width(heading)));
    }

    /** The cells that could head a column. A word that the next line has too, such as everybody's password, is a value. */
    private static List<String> knownNames(Line line, List<Line> lines) {
        int below = lines.indexOf(line) + 1;
        List<String> next = below < lines.size() ? lines.get(below).cells() : List.of();
        return line.cells().stream()
                .filter(cell -> !isJson(line) && isKnown(cell))
                .filter(cell ->
                        !next.contains(cell) || CERTAIN.matcher(letters(cell)).find())
                .toList();
    }

    /** A title, or a heading in another language, shows only by being unlike the logins below it. */
    private static boolean firstIsUnlikeTheRest(List<Line> lines) {
        Line first = lines.get(0);
        int from = Math.max(1, Math.min(lines.size() / 2, CsvTable.MAX_TITLE_LINES));
        List<Line> rest = lines.subList(from, Math.min(lines.size(), from + COMPARED_LINES));
        List<Predicate<Line>> signsOfHeading = List.of(
                LoginHeadings::isProse,
                LoginHeadings::isWords,
                line -> isWords(line) && Character.isUpperCase(words(line).charAt(0)),
                line -> !isJson(line),
                line -> !isJson(line) && width(line) == 1);
        return rest.size() > 1
                && signsOfHeading.stream()
                        .anyMatch(sign -> sign.test(first) && rest.stream().noneMatch(sign));
    }

    static boolean isJson(Line line) {
        return line.trimmed().startsWith("{") || line.trimmed().startsWith("[");
    }

    private static boolean isProse(Line line) {
        return !isJson(line) && line.cells().stream().anyMatch(cell -> cell.contains(" ") && !cell.startsWith("{"));
    }

    private static boolean isWords(Line line) {
        return WORDS.matcher(words(line)).matches();
    }

    private static String words(Line line) {
        return String.join(",", CsvTable.headings(line));
    }

    private static int width(Line line) {
        return CsvTable.headings(line).size();
    }

    private static boolean isKnown(String cell) {
        return KNOWN.matcher(letters(cell)).matches();
    }

    private static String letters(String cell) {
        return Names.fold(cell).replaceAll("\\(.*\\)|[\\h:]", "");
    }

    private static InputException ambiguous(CsvTable table, Line line) {
        return table.mistake(
                line,
                "This line could be a heading, a title or a login. Remove any heading or title, or if there is none,"
                        + " add a first line that says 'login'.");
    }
}
