package plaza.loadgen.spec.worlds.trajectory;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.document.TextFiles;

/** Reads one file's rows. The first row of numbers fixes the separator, and the lines above it may name the columns. */
final class SampleReader {
    /** Room for the most rows, with every digit that a program writes or with other columns. */
    private static final int MAX_BYTES = 256 << 20;

    private static final int MAX_ROWS = 2_000_000;
    private static final int MAX_LINE_CHARACTERS = 4096;
    private static final int MAX_PREAMBLE_LINES = 1000;
    /** A row with more words than numbers is data only this close to a header, whose other columns the words fill. */
    private static final int HEADER_LINES = 3;

    private static final long MAX_FRAME = 1_000_000_000;
    /** Doubles hold every whole number up to here. */
    private static final long MAX_ID = 1_000_000_000_000_000L;
    /** Room for map coordinates such as UTM. */
    private static final long MAX_METRES = 10_000_000;

    private static final Pattern EMPTY_ROW = Pattern.compile("[\\h,;|\"\\x1A]*+");

    private final CellNumbers numbers = new CellNumbers();
    private final List<String> preamble = new ArrayList<>();
    private final Set<String> repeatable = new HashSet<>();
    private final List<Sample> samples = new ArrayList<>();
    private Separator separator = Separator.BLANKS;
    private @Nullable ColumnPositions layout;

    private SampleReader() {}

    /** At least one sample, in the file's order. */
    static List<Sample> read(Path file) {
        SampleReader reader = new SampleReader();
        TextFiles.forEachLine(file, MAX_BYTES, MAX_LINE_CHARACTERS, reader::accept);
        if (reader.samples.isEmpty()) {
            throw noRows().at(TextFiles.nameOf(file));
        }
        return reader.samples;
    }

    private void accept(String row, int line) {
        if (EMPTY_ROW.matcher(row).matches()) {
            return;
        }
        boolean isComment = row.stripLeading().startsWith("#");
        if (layout == null) {
            layout = isComment ? null : layoutStartingAt(row);
        }
        if (layout == null) {
            remember(row);
        } else if (!isComment && !isRepeatedHeader(row)) {
            add(separator.split(row), layout, line);
        }
    }

    private void remember(String row) {
        if (preamble.size() == MAX_PREAMBLE_LINES) {
            throw noRows();
        }
        preamble.add(row);
        repeatable.add(row);
    }

    /** Joined files and printed pages repeat their titles and header. */
    private boolean isRepeatedHeader(String row) {
        return repeatable.contains(row);
    }

    /** The layout if this is the first row of data, even a damaged one; null if it is a title or a header. */
    private @Nullable ColumnPositions layoutStartingAt(String row) {
        separator = Arrays.stream(Separator.values())
                .max(Comparator.comparingLong(candidate -> fitOf(candidate, row)))
                .orElseThrow();
        List<String> cells = separator.split(row);
        long numberCount = cells.stream().filter(CellNumbers::isNumber).count();
        long wordCount = cells.stream().filter(cell -> !cell.isEmpty()).count() - numberCount;
        boolean isData = numberCount > 1
                && (numberCount > wordCount || headerWithin(HEADER_LINES).isPresent());
        return isData ? headerWithin(preamble.size()).orElseGet(() -> ColumnPositions.ofFirstRow(cells)) : null;
    }

    /** Any separator that yields a row's worth of numbers fits fully, so that the earliest of them wins. */
    private static long fitOf(Separator separator, String row) {
        return Math.min(
                ColumnPositions.COLUMN_COUNT,
                separator.split(row).stream().filter(CellNumbers::isNumber).count());
    }

    /** The nearest header among the last lines above the data. */
    private Optional<ColumnPositions> headerWithin(int lines) {
        for (int i = preamble.size() - 1; i >= Math.max(0, preamble.size() - lines); i--) {
            String row = preamble.get(i).replaceFirst("^\\h*#+ *", "");
            // Under blanks, a unit such as "(m)" would count as a column.
            String headings = row.replaceAll(" +(?=[(\\[])", "");
            Optional<ColumnPositions> named = Stream.concat(Stream.of(separator), Arrays.stream(Separator.values()))
                    .distinct()
                    .flatMap(candidate -> ColumnPositions.ofHeader(candidate.split(headings), candidate).stream())
                    .findFirst();
            if (named.isPresent()) {
                return named;
            }
        }
        return Optional.empty();
    }

    private void add(List<String> cells, ColumnPositions columns, int line) {
        if (samples.size() == MAX_ROWS) {
            throw new InputException("The file has more than the limit of " + MAX_ROWS + " rows. Use a part of it.");
        }
        samples.add(new Sample(
                line,
                (int) numbers.whole(columns.cell(cells, Column.FRAME), MAX_FRAME),
                numbers.whole(columns.cell(cells, Column.ID), MAX_ID),
                numbers.decimal(columns.cell(cells, Column.X), MAX_METRES),
                numbers.decimal(columns.cell(cells, Column.Y), MAX_METRES)));
    }

    private static InputException noRows() {
        return new InputException("Found no trajectories. Each row gives four numbers: 'frame id x y'.");
    }
}
