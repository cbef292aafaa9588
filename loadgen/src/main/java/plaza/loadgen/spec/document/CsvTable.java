package plaza.loadgen.spec.document;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import plaza.engine.text.InputException;

/**
 * A CSV file as people save it: with commas, semicolons, tabs or bars, and perhaps with a title, empty rows and
 * comments. The caller says which line is the heading, since only it knows what headings to expect.
 */
public final class CsvTable {
    /** How far down the heading may be. */
    public static final int MAX_TITLE_LINES = 20;

    private static final long MAX_BYTES = 256L << 20;
    private static final int MAX_LINE_CHARACTERS = 16 * 1024;

    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
    /** Also the fence around text that was pasted from Markdown. */
    private static final Pattern EMPTY_OR_COMMENT = Pattern.compile("[\\h,;|\"\\x1A]*+|#\\h.*|```\\w*");
    /** A first line that tells Excel the separator. */
    private static final Pattern EXCEL_NOTE = Pattern.compile("\"?sep=.\"?[\\h,;]*+");

    /** Quotes around a value whose own quotes were not doubled. */
    private static final Pattern QUOTED_BY_HAND = Pattern.compile("\"((?!.*\"\").*)\"");

    private static final Pattern PADDING = Pattern.compile("^\\h++|(?<!\\h)\\h++$");

    /** A line that holds something, with its number from 1. */
    public record Line(int number, String text) {
        /** The separator that gives the most cells. */
        public char separator() {
            return Collections.max(
                    SEPARATORS,
                    Comparator.comparingInt(separator -> split(separator).size()));
        }

        /** The cells between those separators, or none if a quote is out of place. */
        public List<String> cells() {
            return split(separator());
        }

        /** The text without the spaces around it. */
        public String trimmed() {
            return trim(text);
        }

        private List<String> split(char separator) {
            return CsvRow.cells(text, separator).orElse(List.of()).stream()
                    .map(CsvTable::trim)
                    .toList();
        }
    }

    /** A line below the heading, with one cell for each of {@link #headings}. */
    public record Row(Line line, List<String> cells) {}

    private final Path file;
    private final List<Line> lines = new ArrayList<>();

    private CsvTable(Path file) {
        this.file = file;
    }

    /** Throws {@link InputException} with the message {@code tooLong} if the file has more than {@code maxLines}. */
    public static CsvTable read(Path file, int maxLines, String tooLong) {
        if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                && !file.toString().equals("-")) {
            // A file that is too long is refused before its lines can fill the heap.
            forEachLine(file, maxLines, tooLong, line -> {});
        }
        CsvTable table = new CsvTable(file);
        forEachLine(file, maxLines, tooLong, table.lines::add);
        return table;
    }

    /** Every line that holds something, titles and headings included. */
    public List<Line> lines() {
        return Collections.unmodifiableList(lines);
    }

    /** The names in a heading line. A column with no name, such as one of row numbers, is no part of the table. */
    public static List<String> headings(Line heading) {
        return heading.cells().stream().filter(cell -> !cell.isEmpty()).toList();
    }

    /** The rows below a heading line, which may come again where files were joined. A row with only its number is empty. */
    public List<Row> rowsUnder(Line heading) {
        char separator = heading.separator();
        List<String> names = heading.cells();
        if (names.isEmpty()) {
            throw misplacedQuote(heading);
        }
        return lines.stream()
                .filter(line -> line.number > heading.number && !line.text.equals(heading.text))
                .map(line -> new Row(line, names.size() == 1 ? List.of(onlyCell(line)) : align(line, separator, names)))
                .filter(row -> !row.cells.stream().allMatch(String::isBlank))
                .toList();
    }

    /** A line of a file with one column, where a separator is part of the value even without quotes around it. */
    public String onlyCell(Line line) {
        String text = line.trimmed();
        if (!text.startsWith("\"")) {
            return text;
        }
        return CsvRow.cells(text, line.separator())
                .map(cells -> String.join(String.valueOf(line.separator()), cells))
                .or(() -> Optional.of(QUOTED_BY_HAND.matcher(text))
                        .filter(Matcher::matches)
                        .map(quoted -> quoted.group(1)))
                .orElseThrow(() -> misplacedQuote(line));
    }

    /** An error that points at a line. */
    public InputException mistake(Line line, String problem) {
        return new InputException(problem).at(TextFiles.nameOf(file) + ":" + line.number);
    }

    private static void forEachLine(Path file, int maxLines, String tooLong, Consumer<Line> action) {
        int[] count = {0};
        TextFiles.forEachLine(file, MAX_BYTES, MAX_LINE_CHARACTERS, (text, number) -> {
            boolean isNote = number == 1 && EXCEL_NOTE.matcher(text).matches();
            if (isNote || EMPTY_OR_COMMENT.matcher(text).matches()) {
                return;
            }
            if (++count[0] > maxLines) {
                throw new InputException(tooLong);
            }
            action.accept(new Line(number, text));
        });
    }

    private List<String> align(Line line, char separator, List<String> names) {
        List<String> cells = line.split(separator);
        if (cells.isEmpty()) {
            throw misplacedQuote(line);
        }
        int width = IntStream.range(0, names.size())
                        .filter(i -> !names.get(i).isEmpty())
                        .max()
                        .orElse(-1)
                + 1;
        if (cells.size() < width || cells.stream().skip(width).anyMatch(cell -> !cell.isEmpty())) {
            throw mistake(
                    line,
                    "This row has " + cells.size() + " values under " + width
                            + " headings. Give one for each, and put double quotes around a value that holds the separator.");
        }
        return IntStream.range(0, width)
                .filter(i -> !names.get(i).isEmpty())
                .mapToObj(cells::get)
                .toList();
    }

    private InputException misplacedQuote(Line line) {
        return mistake(
                line,
                "A double quote is out of place. Keep each value on one line, and write a quote inside quotes as \"\".");
    }

    private static String trim(String text) {
        return PADDING.matcher(text).replaceAll("");
    }
}
