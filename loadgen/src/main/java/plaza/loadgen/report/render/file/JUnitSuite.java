package plaza.loadgen.report.render.file;

import java.io.StringWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import plaza.engine.internal.support.text.PlainText;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Judgement;
import plaza.loadgen.report.model.Report;

/** Builds the JUnit XML that CI servers show, with one test case for each thing that was judged. */
public final class JUnitSuite {
    /** The two characters that {@link PlainText} lets through and XML forbids. */
    private static final Pattern NOT_XML = Pattern.compile("[\\x{FFFE}\\x{FFFF}]");

    private final String name;
    private final Duration time;
    private final List<Case> cases = new ArrayList<>();

    private record Case(String name, boolean passed, String detail) {}

    public JUnitSuite(String name, Duration time) {
        this.name = name;
        this.time = time;
    }

    /** Adds a case; {@code detail} is its failure's message, or its output if it passed. */
    public JUnitSuite add(String caseName, boolean passed, String detail) {
        cases.add(new Case(caseName, passed, detail));
        return this;
    }

    /** Adds a case that fails if the report is invalid or the run is partial. */
    JUnitSuite validity(String caseName, Report report) {
        List<String> reasons = new ArrayList<>(report.invalidReasons());
        if (report.partial()) {
            reasons.add("The run was " + report.whyPartial() + ".");
        }
        return add(caseName, reasons.isEmpty(), String.join(" ", reasons.isEmpty() ? report.warnings() : reasons));
    }

    public JUnitSuite thresholds(List<Judgement> thresholds) {
        thresholds.forEach(
                threshold -> add(threshold.expression(), threshold.passed(), "measured: " + threshold.measured()));
        return this;
    }

    public String render() {
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            xml.writeStartDocument("UTF-8", "1.0");
            startSuite(xml, "testsuites");
            startSuite(xml, "testsuite");
            for (Case testCase : cases) {
                write(testCase, xml);
            }
            xml.writeCharacters("\n");
            xml.writeEndDocument();
            xml.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException("XML can always be written to a string.", e);
        }
        return text + "\n";
    }

    private void startSuite(XMLStreamWriter xml, String element) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
        xml.writeAttribute("name", plain(name));
        xml.writeAttribute("tests", Integer.toString(cases.size()));
        long failures = cases.stream().filter(testCase -> !testCase.passed()).count();
        xml.writeAttribute("failures", Long.toString(failures));
        xml.writeAttribute("errors", "0");
        xml.writeAttribute("time", Amounts.exact(time.toMillis() / 1e3));
    }

    private void write(Case testCase, XMLStreamWriter xml) throws XMLStreamException {
        xml.writeCharacters("\n  ");
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", plain(name));
        xml.writeAttribute("name", plain(testCase.name()));
        xml.writeStartElement(testCase.passed() ? "system-out" : "failure");
        if (!testCase.passed()) {
            xml.writeAttribute("message", plain(testCase.detail()));
        }
        xml.writeCharacters(plain(testCase.detail()));
        xml.writeEndElement();
        xml.writeEndElement();
    }

    private static String plain(String text) {
        return NOT_XML.matcher(PlainText.of(text)).replaceAll("?");
    }
}
