package plaza.cli.shell;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import plaza.cli.reference.HelpSummary;
import plaza.cli.terminal.ProgressTables;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Space;
import plaza.engine.client.Client;
import plaza.engine.client.Mirror;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;
import plaza.loadgen.capture.ValueText;
import plaza.loadgen.client.ClientHandle;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.client.protocol.ClientView;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Tally;
import plaza.loadgen.report.render.Table;
import plaza.loadgen.report.render.Tables;
import plaza.loadgen.report.render.terminal.Style;
import plaza.loadgen.report.render.terminal.TextHistogram;
import plaza.loadgen.report.render.terminal.TextPage;
import plaza.loadgen.run.Progress;
import plaza.loadgen.spec.template.JsonTrees;

/** Lays out what the shell's own commands print. */
final class ShellPages {
    private final Style style;

    ShellPages(Style style) {
        this.style = style;
    }

    TextPage help(CommandSpec root, List<String> plazaCommands) {
        List<String> others =
                plazaCommands.stream().filter(name -> !name.equals("shell")).toList();
        Table table = new Table("command", "").words(1);
        list(table, root, SessionCommands.NAMES);
        list(table.row("", ""), root, others);
        return new TextPage(style)
                .table(table)
                .paragraph("'help NAME' gives a command's flags. Tab completes, Ctrl-C stops a command,"
                        + " and 'exit' or Ctrl-D leaves.");
    }

    TextPage stats(Progress progress, String cohort, @Nullable String chosen) {
        Map<String, Figures> cohorts = new LinkedHashMap<>(progress.cohorts());
        if (!Names.fold(cohort).equals(ShellSession.EVERYBODY)) {
            cohorts.keySet().removeIf(name -> !Names.fold(name).equals(Names.fold(cohort)));
            if (cohorts.isEmpty()) {
                throw new InputException("No client has been in " + PlainText.quoted(cohort) + ". Give one of: "
                        + String.join(", ", progress.cohorts().keySet())
                        + (progress.cohorts().isEmpty() ? "" : ", ")
                        + ShellSession.EVERYBODY + ".");
            }
        }
        Figures total = Tally.sumOf(cohorts.values());
        String histogram = requireNonNullElse(chosen, total.deliveryTime().key());
        List<Metric> histograms = total.metrics().histograms();
        Metric drawn = histograms.stream()
                .filter(metric -> Names.fold(metric.key()).equals(Names.fold(histogram)))
                .findAny()
                .orElseThrow(() -> Names.unknown(
                        "histogram",
                        histogram,
                        histograms.stream().map(Metric::key).toList()));
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("clients", ProgressTables.clients(progress));
        facts.put("measured", "for " + Amounts.format(progress.elapsed()));
        total.metrics()
                .custom()
                .counters()
                .forEach(counter -> facts.put(counter.key(), Amounts.count(total.count(counter))));
        TextPage page = new TextPage(style).facts(facts).table(Tables.histograms(total));
        if (total.histogram(drawn).isEmpty()) {
            page.paragraph(drawn.key() + " has no samples.");
        } else {
            page.table(TextHistogram.of(drawn, total.histogram(drawn), style));
        }
        return page.table(ProgressTables.cohorts(cohorts));
    }

    static List<String> rowOf(ClientHandle handle) {
        boolean hasMirror = handle.speaksPlaza() && handle.state() == ClientState.OPEN;
        return List.of(
                Integer.toString(handle.id()),
                handle.cohort(),
                stateOf(handle),
                hasMirror ? Amounts.count(handle.client().mirror().size()) : "-");
    }

    TextPage clients(List<List<String>> rows) {
        Table table = new Table("client", "cohort", "state", "entities").words(1, 2);
        rows.forEach(row -> table.row(row.toArray(String[]::new)));
        return new TextPage(style).table(table);
    }

    TextPage mirror(ClientHandle handle, int count) {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("client", handle.id() + " (" + handle.cohort() + "): " + stateOf(handle));
        if (handle.state() != ClientState.OPEN) {
            facts.put("mirror", "none without a session");
            return new TextPage(style).facts(facts);
        }
        if (!handle.speaksPlaza()) {
            boolean hasState = handle.view() != ClientView.NONE;
            facts.put("mirror", hasState ? JsonTrees.write(handle.view().state().value()) : "none on this protocol");
            return new TextPage(style).facts(facts);
        }
        Client client = handle.client();
        Mirror mirror = client.mirror();
        facts.put("mirror", Amounts.count(mirror.size()) + (mirror.size() == 1 ? " entity" : " entities"));
        facts.put(
                "digests",
                "keys " + HexFormat.of().toHexDigits(mirror.keyDigest()) + ", values "
                        + HexFormat.of().toHexDigits(mirror.valueDigest()));
        return new TextPage(style)
                .facts(facts)
                .table(entities(mirror, client.catalog().schema().space(), client.avatar(), count));
    }

    /** The list starts from the client's own entity, or if it has none, from the middle of those that it sees. */
    private static Table entities(Mirror mirror, Space space, long avatar, int limit) {
        long[] keys = mirror.keys();
        long[] centre = LongStream.of(keys).anyMatch(key -> key == avatar) ? new long[] {avatar} : keys;
        double middleX = LongStream.of(centre).mapToDouble(mirror::x).average().orElse(0);
        double middleY = LongStream.of(centre).mapToDouble(mirror::y).average().orElse(0);
        Table table = new Table("key", "type", "x", "y", "fields").words(1, 4);
        LongStream.of(keys)
                .boxed()
                .sorted(Comparator.comparingDouble(key -> Math.hypot(mirror.x(key) - middleX, mirror.y(key) - middleY)))
                .limit(limit)
                .forEach(key -> table.row(
                        key + (key == avatar ? " (own)" : ""),
                        mirror.type(key).name(),
                        ValueText.rounded(space.x(), mirror.x(key)),
                        ValueText.rounded(space.y(), mirror.y(key)),
                        mirror.type(key).fields().stream()
                                .filter(field -> mirror.has(key, field))
                                .map(field -> field.name() + "=" + valueOf(mirror, key, field))
                                .collect(Collectors.joining(" "))));
        return table;
    }

    private static String valueOf(Mirror mirror, long key, Field field) {
        return switch (field.kind()) {
            case BOOLEAN -> Boolean.toString(mirror.get(key, field) != 0);
            case INTEGER, INT64 -> Long.toString(mirror.getLong(key, field));
            case DECIMAL -> ValueText.rounded(field, mirror.get(key, field));
            case TEXT -> ValueText.text(mirror.getText(key, field));
        };
    }

    private static String stateOf(ClientHandle client) {
        String state = Names.of(client.state());
        if (client.state() != ClientState.OPEN) {
            return state;
        }
        String verdict = client.isInSync() ? ", verified" : ", not verified";
        return state + (client.isPaused() ? ", paused" : "") + (client.speaksPlaza() ? verdict : "");
    }

    private static void list(Table table, CommandSpec root, List<String> names) {
        for (String name : names) {
            CommandSpec command = requireNonNull(root.subcommands().get(name)).getCommandSpec();
            table.row(
                    "  " + name,
                    HelpSummary.of(String.join(" ", command.usageMessage().description())));
        }
    }
}
