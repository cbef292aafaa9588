package plaza.cli.shell;

import java.util.regex.Pattern;
import org.jline.reader.impl.history.DefaultHistory;
import plaza.engine.internal.endpoint.Target;

/** The lines that were typed. One that may hold a secret can be recalled, and is never written to the history's file. */
final class ShellHistory extends DefaultHistory {
    private static final Pattern HEADER_FLAG = Pattern.compile("(?i)\\s['\"]?(--header(?!-file)|(?-i:-H))");

    @Override
    public boolean isPersistable(Entry entry) {
        return !HEADER_FLAG.matcher(entry.line()).find() && !Target.mayHoldSecret(entry.line());
    }
}
