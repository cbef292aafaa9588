package plaza.cli.command;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import plaza.cli.terminal.ReadProgress;
import plaza.cli.terminal.Terminals;
import plaza.engine.internal.capture.CaptureReader;
import plaza.engine.text.InputException;
import plaza.loadgen.capture.RecordedClients;
import plaza.loadgen.capture.inspect.Dump;
import plaza.loadgen.capture.inspect.DumpKinds;

@Command(
        name = "dump",
        description = "Print a capture, one decoded event a line.",
        footer = {
            "  plaza capture dump run.capture --client 3 --from 2s --to 2.5s",
            "  plaza capture dump run.capture --entity 1742",
            "  plaza capture dump run.capture --json --kind frame | jq .bytes"
        })
final class CaptureDumpCommand extends CaptureReadingCommand {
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
        return super.call();
    }

    @Override
    void describe(CaptureReader capture) {
        if (showsRecords || !entities.isEmpty()) {
            RecordedClients.refuse(
                    capture,
                    "so it has no records for --records or --entity. For a Colyseus room, --kind state shows the mirror after each patch.");
        }
        Set<String> chosen = DumpKinds.choose(kinds, !entities.isEmpty(), showsRecords);
        Dump.Filter filter =
                new Dump.Filter(Set.copyOf(clients), Set.copyOf(entities), chosen, from.toNanos(), to.toNanos());
        PrintWriter out = out();

        try (ReadProgress progress = new ReadProgress(err(), !Terminals.isStandardOutput(), file)) {
            // With a narrow filter, lines would otherwise wait in the buffer until the end.
            capture.reportingTo(progress.andThen(bytes -> out.flush()))
                    .forEach(Dump.of(
                            capture,
                            filter,
                            line -> out.append(json ? line.json() : line.text()).append('\n')));
        } finally {
            out.flush();
        }
    }

    static final class Kinds implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Dump.KINDS.iterator();
        }
    }
}
