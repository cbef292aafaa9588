package plaza.loadgen.spec.worlds.trajectory;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;

/** The four things that a row gives, in their order when no header says otherwise. */
enum Column {
    FRAME("frame(id|no|nr|num|number|index)?"),
    ID("(ped|pedestrian|person|agent|track|entity|object)?id|ped|pedestrian|person|agent|track"),
    X("(?:pos|position)?x(?:pos|position)?(?<unit>m|met(?:re|er)s?|[mck]m|px|pixels?|ft|feet)?"),
    Y("(?:pos|position)?y(?:pos|position)?(?<unit>m|met(?:re|er)s?|[mck]m|px|pixels?|ft|feet)?");

    private static final Pattern PUNCTUATION = Pattern.compile("[^a-z0-9]");

    private final Pattern headings;

    Column(String headings) {
        this.headings = Pattern.compile(headings);
    }

    /** The column that a heading such as {@code Frame}, {@code ped_id} or {@code x (m)} names. */
    static Optional<Column> headed(String heading) {
        String word = wordOf(heading);
        return Arrays.stream(values())
                .filter(column -> column.headings.matcher(word).matches())
                .findFirst();
    }

    /** Refuses a coordinate whose heading gives a unit other than metres, since it would be read at the wrong scale. */
    void checkUnit(String heading) {
        Matcher match = headings.matcher(wordOf(heading));
        String unit = (this == X || this == Y) && match.matches() ? match.group("unit") : null;
        if (unit != null && !unit.equals("m") && !unit.startsWith("met")) {
            throw new InputException("The column " + PlainText.quoted(heading) + " is not in metres. Convert it.");
        }
    }

    private static String wordOf(String heading) {
        return PUNCTUATION.matcher(heading.toLowerCase(Locale.ROOT)).replaceAll("");
    }
}
