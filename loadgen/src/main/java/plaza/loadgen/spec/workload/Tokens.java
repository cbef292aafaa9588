package plaza.loadgen.spec.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import plaza.engine.internal.support.text.Names;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.document.CsvRow;
import plaza.loadgen.spec.document.TextFiles;

/** Reads files of credentials. No message ever quotes one. */
public final class Tokens {
    /** Leaves room in a HELLO for two tokens and the rest. */
    private static final int MAX_TOKEN_BYTES = 7 * 1024;

    private static final long MAX_FILE_BYTES = 256L << 20;

    /** One for each client of the largest run, and a heading. */
    private static final int MAX_LINES = Stages.MAX_CLIENTS + 1;

    /** What a spreadsheet or a query puts above a column of tokens. */
    private static final Set<String> HEADINGS = Set.of("token", "tokens", "login", "logins", "accesstoken");

    private static final Pattern EMPTY_ROW = Pattern.compile("[\\h,;\\x1A]*+");
    private static final Pattern PADDING = Pattern.compile("^\\h++|(?<!\\h)\\h++$");

    private Tokens() {}

    /**
     * One token a line. Empty rows and a heading are skipped, and spaces or double
     * quotes around a token are no part of it.
     */
    public static List<String> readAll(Path file) {
        List<String> tokens = new ArrayList<>();
        TextFiles.forEachLine(file, MAX_FILE_BYTES, 2 * MAX_TOKEN_BYTES, (line, number) -> {
            String token = unquoted(PADDING.matcher(line).replaceAll(""));
            if (!EMPTY_ROW.matcher(token).matches()) {
                tokens.add(check(token, "This line"));
            }
            if (tokens.size() > MAX_LINES) {
                throw new InputException("No run has more than " + Stages.MAX_CLIENTS + " clients. Give fewer tokens.");
            }
        });
        if (tokens.isEmpty()) {
            throw new InputException(TextFiles.nameOf(file) + " has no token. Put one on each line.");
        }
        boolean hasHeading = tokens.size() > 1 && HEADINGS.contains(Names.fold(tokens.get(0)));
        return tokens.subList(hasHeading ? 1 : 0, tokens.size());
    }

    public static String readOne(Path file) {
        List<String> tokens = readAll(file);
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

    /** A line that is one CSV cell stands for what the cell holds. */
    private static String unquoted(String line) {
        return CsvRow.cells(line, ',')
                .filter(cells -> cells.size() == 1)
                .map(cells -> cells.get(0))
                .orElse(line);
    }
}
