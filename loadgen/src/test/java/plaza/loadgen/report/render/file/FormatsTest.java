package plaza.loadgen.report.render.file;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogProcessor;
import org.HdrHistogram.HistogramLogReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.api.parallel.Resources;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.w3c.dom.Element;
import org.xml.sax.InputSource;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Reports;
import plaza.loadgen.report.model.Unit;

class FormatsTest {
    private static final Report REPORT = Reports.awkward();
    private static final RunResult RESULT = new RunResult(REPORT);

    @Test
    void everyFormatSaysThatARunWasInterrupted() {
        RunResult whole = new RunResult(Reports.troubled(2).build());
        RunResult cut = new RunResult(Reports.troubled(2).partial(true).build());

        Map.of(
                        Format.JSON, "\"partial\" ?: ?true",
                        Format.HTML, "(?i)interrupted",
                        Format.HLOG, "interrupted",
                        Format.CSV, "partial,1",
                        Format.XML, "interrupted")
                .forEach((format, sign) -> {
                    assertThat(cut.render(format)).containsPattern(sign);
                    assertThat(whole.render(format)).doesNotContainPattern(sign);
                });
    }

    @Test
    void hdrHistogramReadsItsLog() {
        Map<String, Histogram> byTag = new HashMap<>();
        try (HistogramLogReader log = new HistogramLogReader(
                new ByteArrayInputStream(RESULT.render(Format.HLOG).getBytes(StandardCharsets.UTF_8)))) {
            while (log.nextIntervalHistogram() instanceof Histogram histogram) {
                byTag.put(histogram.getTag(), histogram);
            }
        }

        assertThat(byTag)
                .containsEntry(
                        "frame_latency",
                        REPORT.total().histogram(Metric.FRAME_LATENCY).toHistogram());
        assertThat(byTag).containsKeys("slow:stall_run", "steady:rtt", "%3D1%2B1:frame_latency");
        assertThat(byTag.get("interval.frame_latency"))
                .extracting(Histogram::getStartTimeStamp)
                .isEqualTo(Reports.START.toEpochMilli() + 1000);
    }

    @ParameterizedTest
    @CsvSource({"'', frame_latency", "slow:stall_run, stall_run"})
    void hdrHistogramsOwnProcessorGivesTheReportsFigures(String tag, String name, @TempDir Path folder)
            throws Exception {
        Path log = Files.writeString(folder.resolve("run.hlog"), RESULT.render(Format.HLOG));
        List<String> arguments = new ArrayList<>(
                List.of("-i", log.toString(), "-o", folder.resolve("out").toString(), "-outputValueUnitRatio", "1000"));
        arguments.addAll(tag.isEmpty() ? List.of() : List.of("-tag", tag));

        HistogramLogProcessor processor = new HistogramLogProcessor(arguments.toArray(String[]::new));
        processor.start();
        processor.join();

        Distribution samples = REPORT.total().histogram(Metric.named(name, Unit.MILLISECONDS));
        assertThat(Files.readString(folder.resolve("out.hgrm")).replace(" ", ""))
                .contains(
                        String.format(Locale.ROOT, "Mean=%.3f,", samples.mean()),
                        String.format(Locale.ROOT, "Max=%.3f,Totalcount=%d]", samples.max(), samples.count()));
    }

    @Test
    void theLogCanBeReadByARangeOfTime() {
        List<String> tags = new ArrayList<>();
        try (HistogramLogReader log = new HistogramLogReader(
                new ByteArrayInputStream(RESULT.render(Format.HLOG).getBytes(StandardCharsets.UTF_8)))) {
            while (log.nextIntervalHistogram(0.5, 1.5) instanceof Histogram histogram) {
                tags.add(histogram.getTag());
            }
        }

        assertThat(tags).containsOnlyOnce("interval.frame_latency");
    }

    @Test
    void noCellOfTheCsvIsAFormula() throws IOException {
        List<String[]> rows = new CsvMapper()
                .readerFor(String[].class)
                .with(CsvParser.Feature.WRAP_AS_ARRAY)
                .<String[]>readValues(RESULT.render(Format.CSV))
                .readAll();

        assertThat(rows).contains(new String[] {"cohort", "'=1+1", "frame_latency.max", "2", "ms"});
        assertThat(rows)
                .allSatisfy(row -> assertThat(row)
                        .hasSize(5)
                        .noneMatch(cell -> cell.matches("(?s)(.*;)?[=+@-].*|.*\\p{Cntrl}.*")));
    }

    @Test
    void theJUnitFileHasACaseForValidityAndForEachThreshold() throws Exception {
        Element suites = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(RESULT.render(Format.XML))))
                .getDocumentElement();

        assertThat(List.of(suites.getAttribute("tests"), suites.getAttribute("failures")))
                .containsExactly("6", "5");
        assertThat(((Element) suites.getElementsByTagName("testcase").item(1)).getAttribute("name"))
                .isEqualTo("</script><img src=x>:divergences==0");
        assertThat(suites.getElementsByTagName("failure").item(0).getTextContent())
                .isEqualTo("measured: 1");
    }

    @Test
    void thePageKeepsNamesAsTextAndNamesNoOtherFile() {
        String page = RESULT.render(Format.HTML);

        assertThat(page)
                .containsOnlyOnce("</script>")
                .contains("&lt;/script&gt;")
                .doesNotContain("<img", "\033", " src=\"", "@import");
    }

    @ParameterizedTest
    @EnumSource(Format.class)
    void aRunWithNothingInItCanStillBeWritten(Format format) {
        assertThat(new RunResult(Report.builder(Reports.run()).build()).render(format))
                .isNotBlank();
    }

    @ParameterizedTest
    @EnumSource(Format.class)
    @ResourceLock(Resources.LOCALE)
    void everyFormatIsTheSameInEveryLocale(Format format) {
        String expected = RESULT.render(format);
        Locale before = Locale.getDefault();
        try {
            for (String language : List.of("tr-TR", "ar-EG")) {
                Locale.setDefault(Locale.forLanguageTag(language));
                assertThat(RESULT.render(format)).isEqualTo(expected);
            }
        } finally {
            Locale.setDefault(before);
        }
    }
}
