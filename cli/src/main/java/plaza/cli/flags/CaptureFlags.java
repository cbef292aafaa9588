package plaza.cli.flags;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import plaza.cli.process.Interruption;
import plaza.cli.process.StandardOutput;
import plaza.cli.terminal.Terminals;
import plaza.engine.capture.CaptureSettings;
import plaza.engine.internal.capture.CaptureMetadata;
import plaza.engine.internal.capture.CaptureWriter;
import plaza.engine.internal.support.text.Units;
import plaza.engine.text.InputException;
import plaza.loadgen.capture.RunRecorder;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.report.model.Report;

/** The flags of every command that can record its run. */
public final class CaptureFlags extends CommandPart {
    @Option(
            names = "--capture",
            paramLabel = "FILE",
            description = "Record the run, for replay and diff. - is standard output.")
    @Nullable
    public Path file;

    @Option(
            names = "--capture-sample",
            paramLabel = "SHARE",
            description = "Record only this share of the clients, such as 10%%. Default: all.")
    @Nullable
    String sample;

    private volatile @Nullable IOException closedPipe;

    /** What to record, if anything. A capture on standard output moves all else to standard error. */
    public Optional<CaptureSettings> settings(Supplier<Map<String, String>> facts) {
        if (file == null) {
            if (sample != null) {
                throw new InputException("--capture-sample has no effect without --capture FILE.");
            }
            return Optional.empty();
        }
        output().ifPresent(this::requireApartFrom);
        if (file.toString().equals("-")) {
            if (Terminals.isStandardOutput()) {
                throw new InputException(
                        "A capture is binary, and standard output is a terminal. Give a file or a pipe.");
            }
            commandLine().setOut(err());
        }
        return Optional.of(new CaptureSettings(file, share(), facts.get()));
    }

    /** Runs a live load, with hooks that do what {@code other} does and record as the flags say. */
    public Report recordLive(
            Supplier<Map<String, String>> facts, ClientHooks other, Function<ClientHooks, Report> run) {
        return record(facts, CaptureMetadata.LOADGEN, other, run);
    }

    public Report recordSimulated(
            Supplier<Map<String, String>> facts, ClientHooks other, Function<ClientHooks, Report> run) {
        return record(facts, CaptureMetadata.SIMULATE, other, run);
    }

    private Report record(
            Supplier<Map<String, String>> facts, String source, ClientHooks other, Function<ClientHooks, Report> run) {
        Optional<CaptureSettings> settings = settings(facts);
        if (settings.isEmpty()) {
            return run.apply(other);
        }
        CaptureWriter capture = new CaptureWriter(
                settings.get().withFacts(Map.of(CaptureMetadata.SOURCE, source)),
                source.equals(CaptureMetadata.SIMULATE)
                        ? CaptureWriter.WhenBehind.WAIT
                        : CaptureWriter.WhenBehind.GIVE_UP,
                this::warnUnlessReaderLeft,
                this::onReaderLeft);
        Report report = RunRecorder.record(capture, other, run);
        if (closedPipe != null) {
            // A report that was asked for is kept, as after Ctrl-C.
            output().filter(flags -> !flags.files.isEmpty()).ifPresent(flags -> flags.finish(report));
        }
        exitIfReaderLeft();
        capture.failure().ifPresent(failure -> {
            // The measurement is sound, and is not lost with its capture.
            output().ifPresent(flags -> flags.finish(report));
            throw new InputException(failure);
        });
        return report;
    }

    /** Stops the run, as a pipeline expects of a program whose reader has left. */
    public void onReaderLeft(IOException cause) {
        closedPipe = cause;
        Interruption.requestAll();
    }

    /** Ends the command with the exit code for a closed pipe, if that is what stopped it. */
    public void exitIfReaderLeft() {
        IOException cause = closedPipe;
        if (cause != null) {
            throw new StandardOutput.PipeClosedException(cause);
        }
    }

    private void warnUnlessReaderLeft(String warning) {
        if (closedPipe == null) {
            warn(warning);
        }
    }

    private double share() {
        try {
            return sample == null ? 1 : Units.parsePercent(sample);
        } catch (InputException mistake) {
            throw mistake.at("--capture-sample");
        }
    }

    private void requireApartFrom(OutputFlags output) {
        Path capture = requireNonNull(file).toAbsolutePath().normalize();
        boolean clashes = file.toString().equals("-")
                ? output.outputs().claimsStdout()
                : output.files.stream()
                        .anyMatch(report -> report.toAbsolutePath().normalize().equals(capture));
        if (clashes) {
            throw new InputException(
                    "The capture and the report cannot go to the same place. Give each a file of its own.");
        }
    }

    private Optional<OutputFlags> output() {
        return command().mixins().values().stream()
                .map(CommandSpec::userObject)
                .filter(OutputFlags.class::isInstance)
                .map(OutputFlags.class::cast)
                .findFirst();
    }
}
