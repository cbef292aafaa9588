package plaza.loadgen.report.render.file;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Pattern;
import plaza.engine.internal.support.text.PlainText;
import plaza.loadgen.report.model.Amounts;

/** Builds a CSV file whose text no spreadsheet takes for a formula. */
public final class Csv {
    private static final Pattern FORMULA = Pattern.compile("^\\p{Z}*[=+\\-@]");

    /** A spreadsheet that splits on semicolons would start a cell there, quoted or not. */
    private static final Pattern FORMULA_AFTER_SEMICOLON = Pattern.compile(";(?=[\\p{Z}\"]*[=+\\-@])");

    private final List<List<String>> rows = new ArrayList<>();

    public Csv(String... headings) {
        row((Object[]) headings);
    }

    /** A file with a row for each JSON object, and a column for each key that holds a plain value in any of them. */
    public static String of(JsonNode rows) {
        Set<String> columns = new LinkedHashSet<>();
        rows.forEach(row -> row.propertyStream()
                .filter(cell -> cell.getValue().isValueNode())
                .forEach(cell -> columns.add(cell.getKey())));
        Csv csv = new Csv(columns.toArray(String[]::new));
        rows.forEach(row -> csv.row(columns.stream()
                .map(row::path)
                .map(cell -> cell.isNumber() ? cell.numberValue() : cell.asText(""))
                .toArray()));
        return csv.render();
    }

    /** Adds a row. A cell is a {@link Number}, an {@link OptionalDouble}, or anything else as its text. */
    public Csv row(Object... cells) {
        rows.add(Arrays.stream(cells).map(Csv::cell).toList());
        return this;
    }

    public String render() {
        try {
            return new CsvMapper()
                    .writer()
                    .with(CsvGenerator.Feature.STRICT_CHECK_FOR_QUOTING)
                    .writeValueAsString(rows);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("Rows of text can always be written.", e);
        }
    }

    private static String cell(Object value) {
        if (value instanceof OptionalDouble figure) {
            return figure.isPresent() ? cell(figure.getAsDouble()) : "";
        }
        if (value instanceof Number number) {
            return Double.isFinite(number.doubleValue()) ? Amounts.exact(number.doubleValue()) : "";
        }
        String text =
                FORMULA_AFTER_SEMICOLON.matcher(PlainText.of(value.toString())).replaceAll(";'");
        return FORMULA.matcher(text).find() ? "'" + text : text;
    }
}
