package plaza.loadgen.spec.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.document.CsvTable;
import plaza.loadgen.spec.document.CsvTable.Line;
import plaza.loadgen.spec.document.TextFiles;

/** Reads files of credentials. No message ever quotes one. */
public final class Tokens {
    /** Leaves room in a HELLO for two tokens and the rest. */
    private static final int MAX_TOKEN_BYTES = 7 * 1024;

    /** One for each client of the largest run, and a heading. */
    private static final int MAX_LINES = Stages.MAX_CLIENTS + 1;

    private static final Pattern PADDED = Pattern.compile("^[,;]++|(?<![,;])[,;]++$");
    private static final Pattern QUOTED_LATER_CELL = Pattern.compile("[,;] ?\"");

    private Tokens() {}

    /** One token a line, or one for each row of a table with a heading, whose cells are joined with commas. */
    public static List<String> readAll(Path file, Consumer<String> warnings) {
        CsvTable table = CsvTable.read(
                file, MAX_LINES, "No run has more than " + Stages.MAX_CLIENTS + " clients. Give fewer tokens.");
        if (table.lines().isEmpty()) {
            throw new InputException(TextFiles.nameOf(file) + " has no token. Put one on each line.");
        }
        Line first = table.lines().get(0);
        if (first.trimmed().matches("[\\[{]")) {
            throw table.mistake(first, "This is JSON that runs over several lines. Put one token on each line.");
        }
        return LoginHeadings.find(table)
                .map(heading -> readRows(table, heading, warnings))
                .orElseGet(() -> readLines(table));
    }

    /** The text of a file from which {@link #readAll} gives these very tokens. */
    public static String format(List<String> tokens) {
        return tokens.stream()
                .map(token -> '"' + token.replace("\"", "\"\"") + '"')
                .collect(Collectors.joining("\n", "login\n", "\n"));
    }

    public static String readOne(Path file) {
        List<String> tokens = readAll(file, warning -> {});
        if (tokens.size() > 1) {
            throw new InputException(TextFiles.nameOf(file) + " has " + tokens.size()
                    + " lines, and the server has one token. A token for each client goes in --tokens.");
        }
        return tokens.get(0);
    }

    public static String check(String token, String source) {
        if (token.getBytes(UTF_8).length > MAX_TOKEN_BYTES || token.chars().anyMatch(Character::isISOControl)) {
            throw new InputException(
                    source
                            + " has a token that is over 7 KiB or holds a tab or other control character. Give the token alone.");
        }
        return token;
    }

    private static List<String> readRows(CsvTable table, Line heading, Consumer<String> warnings) {
        List<String> headings = CsvTable.headings(heading);
        if (headings.size() > 1 && headings.stream().anyMatch(LoginHeadings::namesTokens)) {
            throw table.mistake(
                    heading,
                    "A login could be the token alone or the whole row. Keep only the column of"
                            + " tokens, or remove this heading to send whole rows.");
        }
        List<String> tokens = table.rowsUnder(heading).stream()
                .map(row -> checked(String.join(",", row.cells()), table, row.line()))
                .toList();
        if (tokens.isEmpty()) {
            throw table.mistake(heading, "There is no token below this heading. Put one on each line.");
        }
        if (headings.size() > 1) {
            warnings.accept("Each login is a whole row, in the form " + PlainText.quoted(String.join(",", headings))
                    + ". If the application expects another form, save the logins in one column.");
        }
        return tokens;
    }

    /** A spreadsheet fills every row with separators up to its widest, and writes them for an empty first column too. */
    private static List<String> readLines(CsvTable table) {
        boolean isPadded = table.lines().size() > 1
                && table.lines().stream()
                        .allMatch(line -> PADDED.matcher(line.trimmed()).find());
        return table.lines().stream()
                .map(line -> isPadded
                        ? new Line(line.number(), PADDED.matcher(line.trimmed()).replaceAll(""))
                        : line)
                .map(line -> checked(withoutQuotes(table, line), table, line))
                .toList();
    }

    /** With no heading, a line keeps its separators and loses only the quotes around its cells. */
    private static String withoutQuotes(CsvTable table, Line line) {
        boolean hasQuotedCell = QUOTED_LATER_CELL.matcher(line.text()).find()
                && !LoginHeadings.isJson(line)
                && !line.cells().isEmpty();
        return hasQuotedCell ? String.join(String.valueOf(line.separator()), line.cells()) : table.onlyCell(line);
    }

    private static String checked(String token, CsvTable table, Line line) {
        try {
            return check(token, "This line");
        } catch (InputException mistake) {
            throw table.mistake(line, mistake.getMessage());
        }
    }
}
