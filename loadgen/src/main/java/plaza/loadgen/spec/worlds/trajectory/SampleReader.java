package plaza.loadgen.spec.worlds.trajectory;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.document.TextFiles;

/** Reads one file's rows. The first row of numbers fixes the separator, and the lines above it may name the columns. */
final class SampleReader {
    /** Room for the most rows, with every digit that a program writes or with other columns. */
    private static final int MAX_BYTES = 256 << 20;

    private static final int MAX_ROWS = 2_000_000;
    private static final int MAX_LINE_CHARACTERS = 4096;

    /** A row with more words than numbers is data only this close to a header, whose other columns the words fill. */
    private static final int HEADER_LINES = 3;

    private static final long MAX_FRAME = 1_000_000_000;
    /** Doubles hold every whole number up to here. */
    private static final long MAX_ID = 1_000_000_000_000_000L;
    /** Room for map coordinates such as UTM. */
    private static final long MAX_METRES = 10_000_000;

    private static final Pattern EMPTY_ROW = Pattern.compile("[\\h,;|\"\\x1A]*+");

    private final CellNumbers numbers = new CellNumbers();
    private final Preamble preamble = new Preamble();
    private final List<Sample> samples = new ArrayList<>();
    private TrajectoryFormat format;
    private Separator separator = Separator.BLANKS;
    private @Nullable ColumnPositions columns;
    private boolean areColumnsNamed;
    private boolean hasWholePosition;
    /** The most cells that a row may have. */
    private int width;

    private double metresPerUnit = 1;

    /**
     * What a file holds.
     *
     * @param samples at least one, in the file's order
     * @param format what the user stated, and else what the file did
     * @param areColumnsNamed by the user or by a header
     * @param ambiguousNumber one whose decimal mark may be a thousands separator
     */
    record Contents(
            List<Sample> samples, TrajectoryFormat format, boolean areColumnsNamed, Optional<String> ambiguousNumber) {}

    private SampleReader(TrajectoryFormat format) {
        this.format = format;
    }

    static Contents read(Path file, TrajectoryFormat stated) {
        SampleReader reader = new SampleReader(stated);
        TextFiles.forEachLine(file, MAX_BYTES, MAX_LINE_CHARACTERS, reader::accept);
        if (reader.samples.isEmpty()) {
            throw noRows().at(TextFiles.nameOf(file));
        }
        // A program that writes three decimals writes them for every position.
        Optional<String> ambiguous = reader.numbers.ambiguousNumber().filter(number -> reader.hasWholePosition);
        return new Contents(reader.samples, reader.format, reader.areColumnsNamed, ambiguous);
    }

    private void accept(String row, int line) {
        if (EMPTY_ROW.matcher(row).matches()) {
            return;
        }
        boolean isComment = row.stripLeading().startsWith("#");
        if (columns == null && !isComment && isFirstRowOfData(row)) {
            startData(separator.split(row));
        }
        if (columns == null) {
            if (preamble.size() == Preamble.MAX_LINES) {
                throw noRows();
            }
            preamble.add(row);
        } else if (!isComment && !preamble.contains(row)) {
            add(separator.split(row), columns, line);
        }
    }

    /** Whether this is data, even if damaged, and not a title or a header. Takes the row's separator for the file's. */
    private boolean isFirstRowOfData(String row) {
        separator = Arrays.stream(Separator.values())
                .max(Comparator.comparingLong(candidate -> fitOf(candidate, row)))
                .orElseThrow();
        List<String> cells = separator.split(row);
        long numberCount = cells.stream().filter(CellNumbers::isNumber).count();
        long wordCount = ColumnPositions.filled(cells).size() - numberCount;
        if (numberCount <= 1 || numberCount > wordCount) {
            return numberCount > 1;
        }
        String stated = format.columns();
        return stated != null
                ? ColumnPositions.parse(stated).fits(cells)
                : preamble.header(HEADER_LINES, separator, cells).isPresent();
    }

    /** Any separator that yields a row's worth of numbers fits fully, so that the earliest of them wins. */
    private static long fitOf(Separator separator, String row) {
        return Math.min(
                ColumnPositions.COLUMN_COUNT,
                separator.split(row).stream().filter(CellNumbers::isNumber).count());
    }

    private void startData(List<String> firstRow) {
        findColumns(firstRow);
        if (format.frameRateHz() == null) {
            format = preamble.frameRateHz().map(format::withFrameRateHz).orElse(format);
        }
        if (format.unit() == null) {
            format = preamble.unit(separator).map(format::withUnit).orElse(format);
        }
        metresPerUnit = Lengths.parseMetres(requireNonNullElse(format.unit(), "m"));
    }

    private void findColumns(List<String> firstRow) {
        String stated = format.columns();
        Optional<Preamble.Header> header =
                stated == null ? preamble.header(preamble.size(), separator, firstRow) : Optional.empty();
        areColumnsNamed = stated != null || header.isPresent();
        if (stated != null) {
            columns = ColumnPositions.parse(stated);
            width = Math.max(firstRow.size(), preamble.lastWidth(separator));
        } else if (header.isPresent()) {
            columns = header.get().positions();
            width = header.get().width();
        } else {
            preamble.refuseUnknownHeadings(separator, firstRow);
            columns = ColumnPositions.ofFirstRow(firstRow);
            width = firstRow.size();
        }
    }

    private void add(List<String> cells, ColumnPositions positions, int line) {
        if (samples.size() == MAX_ROWS) {
            throw new InputException("The file has more than the limit of " + MAX_ROWS + " rows. Use a part of it.");
        }
        if (cells.size() > width) {
            throw new InputException("This row has " + cells.size() + " values where " + width
                    + " are expected. If commas are decimal marks, separate the values with semicolons or tabs.");
        }
        if (!positions.isLost(cells, cell -> numbers.whole(cell, 1))) {
            samples.add(new Sample(
                    line,
                    (int) positions.value(cells, Column.FRAME, cell -> (double) numbers.whole(cell, MAX_FRAME)),
                    (long) positions.value(cells, Column.ID, cell -> (double) numbers.whole(cell, MAX_ID)),
                    positions.value(cells, Column.X, this::metres),
                    positions.value(cells, Column.Y, this::metres)));
        }
    }

    private double metres(String cell) {
        hasWholePosition |= !CellNumbers.hasMark(cell);
        return numbers.decimal(cell, (long) (MAX_METRES / metresPerUnit)) * metresPerUnit;
    }

    private static InputException noRows() {
        return new InputException("Found no trajectories. Each row gives four numbers: 'frame id x y'.");
    }
}
