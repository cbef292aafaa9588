package plaza.loadgen.spec.worlds.trajectory;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;

/** The lines above a file's data: titles, comments and a header, which may give the columns, the unit and the frame rate. */
final class Preamble {
    static final int MAX_LINES = 1000;

    private static final String RATE = "([0-9]{1,9}+(?:[.,][0-9]{1,9}+)?+)(?![0-9/])";
    /** As in "#framerate: 16", and else as in "filmed at 30 fps". */
    private static final List<Pattern> FRAME_RATES = List.of(
            Pattern.compile("(?i)(?:^\\W*+frame.?rate|(?:frame.?rate|\\bfps)[\\h)\\]]*+[:=])[\\h:=,;|\"]*+" + RATE),
            Pattern.compile("(?i)(?<![\\w.])" + RATE + "\\h?(?:fps|frames (?:per|a) second)\\b"));

    /** A line that names the columns, which has {@code width} cells. */
    record Header(ColumnPositions positions, int width) {}

    private final List<String> lines = new ArrayList<>();
    private final Set<String> distinct = new HashSet<>();

    void add(String line) {
        lines.add(line);
        distinct.add(line);
    }

    int size() {
        return lines.size();
    }

    /** Joined files and printed pages repeat their titles and header. */
    boolean contains(String line) {
        return distinct.contains(line);
    }

    /** The nearest header among the last {@code count} lines, for data whose first row has these cells. */
    Optional<Header> header(int count, Separator separator, List<String> firstRow) {
        boolean hasOtherColumns = ColumnPositions.filled(firstRow).size() > ColumnPositions.COLUMN_COUNT;
        for (String line : nearestFirst(count)) {
            for (Separator candidate : startingWith(separator)) {
                // One familiar word among four may be a title, as in "Person tracks from video".
                int fewestNamed =
                        hasOtherColumns ? ColumnPositions.COLUMN_COUNT : candidate == Separator.BLANKS ? 2 : 1;
                List<String> headings = candidate.split(line);
                Optional<ColumnPositions> named = ColumnPositions.ofHeader(headings, fewestNamed);
                if (named.isPresent()) {
                    return Optional.of(new Header(named.get(), headings.size()));
                }
            }
        }
        return Optional.empty();
    }

    /** How many cells the line above the data has. */
    int lastWidth(Separator separator) {
        return splitLines(1, separator).findFirst().map(List::size).orElse(0);
    }

    /** Throws if the line above the data has a heading for each of its many cells, since some must then be unknown. */
    void refuseUnknownHeadings(Separator separator, List<String> firstRow) {
        if (ColumnPositions.filled(firstRow).size() <= ColumnPositions.COLUMN_COUNT) {
            return;
        }
        Optional<List<String>> header = splitLines(1, separator)
                .filter(cells -> cells.size() == firstRow.size()
                        && cells.stream().anyMatch(cell -> Column.headed(cell).isPresent()))
                .findFirst();
        if (header.isPresent()) {
            Set<Column> missing = EnumSet.allOf(Column.class);
            header.get().forEach(heading -> Column.headed(heading).ifPresent(missing::remove));
            List<String> unknown = header.get().stream()
                    .filter(heading ->
                            !heading.isEmpty() && Column.headed(heading).isEmpty())
                    .map(PlainText::quoted)
                    .toList();
            throw new InputException(
                    "No heading above this row names the %s, and these are not known: %s. Name the columns in order, as in --columns id,frame,x,y."
                            .formatted(
                                    missing.stream().map(Names::of).collect(Collectors.joining(" or the ")),
                                    String.join(", ", unknown)));
        }
    }

    /** The unit in the nearest headings of the coordinates that have one. */
    Optional<String> unit(Separator separator) {
        List<String> units = splitLines(lines.size(), separator)
                .map(cells -> cells.stream()
                        .flatMap(cell -> Column.unitOf(cell).stream())
                        .distinct()
                        .toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
        if (units.size() > 1 || units.stream().anyMatch(unit -> unit.startsWith("p"))) {
            throw new InputException("The header gives the coordinates in " + String.join(" and ", units)
                    + ". Say how long 1 is in the file, as in --unit 0.04m.");
        }
        return units.stream().findFirst();
    }

    Optional<Double> frameRateHz() {
        return FRAME_RATES.stream()
                .flatMap(pattern -> lines.stream().map(pattern::matcher))
                .filter(Matcher::find)
                .findFirst()
                .map(rate -> Double.parseDouble(rate.group(1).replace(',', '.')));
    }

    private Stream<List<String>> splitLines(int count, Separator separator) {
        return nearestFirst(count).stream()
                .flatMap(line -> startingWith(separator).stream().map(candidate -> candidate.split(line)));
    }

    /** Without comment signs, or the space before a unit such as "(m)", which would count as a column. */
    private List<String> nearestFirst(int count) {
        return IntStream.rangeClosed(1, Math.min(count, lines.size()))
                .mapToObj(back -> lines.get(lines.size() - back)
                        .replaceFirst("^\\h*#+ *", "")
                        .replaceAll(" +(?=[(\\[])", ""))
                .toList();
    }

    /** A header need not have the separator of its data. */
    private static List<Separator> startingWith(Separator likeliest) {
        return Stream.concat(Stream.of(likeliest), Stream.of(Separator.values()))
                .distinct()
                .toList();
    }
}
