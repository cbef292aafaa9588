package plaza.loadgen.spec.document;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Splits a line of a table that a spreadsheet or a program has saved. */
public final class CsvRow {
    private static final CsvFactory CSV = new CsvFactory().enable(CsvParser.Feature.TRIM_SPACES);

    private CsvRow() {}

    /** The cells without their quotes and the spaces around them, or nothing if a quote is out of place. */
    public static Optional<List<String>> cells(String line, char separator) {
        try (CsvParser parser = CSV.createParser(line.toCharArray())) {
            parser.setSchema(CsvSchema.emptySchema().withColumnSeparator(separator));
            List<String> cells = new ArrayList<>();
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token.isScalarValue()) {
                    cells.add(parser.getText());
                }
            }
            return Optional.of(cells);
        } catch (IOException notCsv) {
            return Optional.empty();
        }
    }
}
