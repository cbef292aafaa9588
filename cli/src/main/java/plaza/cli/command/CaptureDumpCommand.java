package plaza.cli.command;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import plaza.cli.process.Exit;
import plaza.cli.terminal.ReadProgress;
import plaza.cli.terminal.Terminals;
import plaza.engine.internal.capture.CaptureReader;
import plaza.engine.internal.support.text.Names;
import plaza.engine.text.InputException;
import plaza.loadgen.capture.FrameRecords;
import plaza.loadgen.capture.inspect.Dump;

@Command(
        name = "dump",
        description = "Print a capture, one decoded event a line.",
        footer = {
            "  plaza capture dump run.capture --client 3 --from 2s --to 2.5s",
            "  plaza capture dump run.capture --entity 1742",
            "  plaza capture dump run.capture --json --kind frame | jq .bytes"
        })
final class CaptureDumpCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "A capture, or - for standard input.")
    Path file;

    @Option(names = "--json", description = "Print a JSON object on each line.")
    boolean json;

    @Option(names = "--client", paramLabel = "N", split = ",", description = "Only the clients with these numbers.")
    List<Integer> clients = new ArrayList<>();

    @Option(
            names = "--entity",
            paramLabel = "N",
            split = ",",
            description = "Only the enters, updates and leaves of the entities with these indexes.")
    List<Integer> entities = new ArrayList<>();

    @Option(
            names = "--kind",
            paramLabel = "KIND",
            split = ",",
            completionCandidates = Kinds.class,
            description = "Only these kinds of line: ${COMPLETION-CANDIDATES}.")
    List<String> kinds = new ArrayList<>();

    @Option(names = "--records", description = "Also print every enter, update and leave within each frame.")
    boolean showsRecords;

    @Option(names = "--from", paramLabel = "D", description = "Only from this time in the run.")
    Duration from = Duration.ZERO;

    @Option(names = "--to", paramLabel = "D", description = "Only up to this time in the run.")
    Duration to = Duration.ofNanos(Long.MAX_VALUE);

    @Override
    public Integer call() {
        if (from.compareTo(to) > 0) {
            throw new InputException("--from is later than --to, so no event could match. Swap them.");
        }
        Dump.Filter filter =
                new Dump.Filter(Set.copyOf(clients), Set.copyOf(entities), chosenKinds(), from.toNanos(), to.toNanos());
        PrintWriter out = spec.commandLine().getOut();
        try (CaptureReader capture = CaptureReader.open(file)) {
            try (ReadProgress progress = new ReadProgress(spec, !Terminals.isStandardOutput(), file)) {
                // With a narrow filter, lines would otherwise wait in the buffer until the end.
                capture.reportingTo(progress.andThen(bytes -> out.flush()))
                        .forEach(new Dump(
                                filter,
                                line -> out.append(json ? line.json() : line.text())
                                        .append('\n')));
            } finally {
                out.flush();
            }
            capture.incompleteness()
                    .ifPresent(why -> spec.commandLine().getErr().println("warning: " + why));
        }
        return Exit.OK;
    }

    private Set<String> chosenKinds() {
        Set<String> chosen = new HashSet<>();
        for (String kind : kinds) {
            chosen.add(Dump.KINDS.stream()
                    .filter(known -> Names.fold(known).equals(Names.fold(kind)))
                    .findFirst()
                    .orElseThrow(() -> Names.unknown("kind", kind, Dump.KINDS)));
        }
        if (kinds.isEmpty() && entities.isEmpty()) {
            chosen.addAll(Dump.KINDS);
            chosen.removeAll(FrameRecords.KINDS);
        }
        if (showsRecords || (!entities.isEmpty() && Collections.disjoint(chosen, FrameRecords.KINDS))) {
            chosen.addAll(FrameRecords.KINDS);
        }
        return chosen;
    }

    static final class Kinds implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Dump.KINDS.iterator();
        }
    }
}
