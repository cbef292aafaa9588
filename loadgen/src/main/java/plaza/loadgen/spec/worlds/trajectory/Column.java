package plaza.loadgen.spec.worlds.trajectory;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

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

    /** The unit in a heading such as {@code x/cm}, spelt as {@code --unit} spells it. */
    static Optional<String> unitOf(String heading) {
        return Stream.of(X, Y)
                .map(axis -> axis.headings.matcher(wordOf(heading)))
                .filter(Matcher::matches)
                .findFirst()
                .map(match -> match.group("unit"))
                .map(unit -> unit.startsWith("met") ? "m" : unit.replace("feet", "ft"));
    }

    private static String wordOf(String heading) {
        return PUNCTUATION.matcher(heading.toLowerCase(Locale.ROOT)).replaceAll("");
    }
}
