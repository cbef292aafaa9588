package plaza.loadgen.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.List;
import plaza.engine.text.InputException;
import plaza.engine.text.TextFiles;

/** Reads files of credentials. No message ever quotes one. */
public final class Tokens {
    /** Leaves room in a HELLO for two tokens and the rest. */
    private static final int MAX_TOKEN_BYTES = 7 * 1024;

    private static final long MAX_FILE_BYTES = 256L << 20;

    private Tokens() {}

    /** One token a line. Empty lines are skipped, and spaces or double quotes around a token are no part of it. */
    public static List<String> readAll(Path file) {
        List<String> tokens = TextFiles.read(file, MAX_FILE_BYTES)
                .lines()
                .map(line -> line.strip().replaceFirst("^\"(.*)\"$", "$1"))
                .filter(line -> !line.isEmpty())
                .toList();
        if (tokens.isEmpty()) {
            throw new InputException(TextFiles.nameOf(file) + " has no token. Put one on each line.");
        }
        tokens.forEach(token -> check(token, TextFiles.nameOf(file)));
        return tokens;
    }

    public static String readOne(Path file) {
        List<String> tokens = readAll(file);
        if (tokens.size() > 1) {
            throw new InputException(TextFiles.nameOf(file) + " has " + tokens.size()
                    + " lines, and the server has one token." + " A token for each client goes in --tokens.");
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
}
