package plaza.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.Numbers;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.internal.support.text.Switches;
import plaza.engine.text.InputException;
import plaza.loadgen.api.Message;
import plaza.loadgen.capture.ValueText;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.run.live.SteeredRun;
import plaza.loadgen.spec.template.JsonTrees;

@Command(
        name = "send",
        modelTransformer = SendCommand.TakesDashes.class,
        description = "Have clients send one of the world's commands, or a message to another server, once.",
        footer = {
            "  send 0 steer 1.5",
            "  send all teleport x=10 y=20",
            "  send 3 say 'good game'",
            "  send all '{\"type\": \"ready\"}'"
        })
final class SendCommand implements Runnable {
    @ParentCommand
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    SessionCommands shell;

    @Parameters(
            index = "0",
            paramLabel = "WHO",
            completionCandidates = ShellCompleter.Groups.class,
            description = SessionCommands.WHO)
    String who = "";

    @Parameters(
            index = "1",
            paramLabel = "COMMAND",
            description =
                    "Its name in the server's catalog. For another server, the whole message: JSON, or else raw text.")
    String name = "";

    @Parameters(
            index = "2..*",
            paramLabel = "ARGUMENT",
            description = "The values in their order, or each as NAME=VALUE.")
    List<String> words = new ArrayList<>();

    /** Lets an argument begin with a dash, and not be read as a flag. */
    static final class TakesDashes implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            command.parser().stopAtPositional(true);
            return command;
        }
    }

    @Override
    public void run() {
        List<Integer> ids = shell.session.select(who);
        SteeredRun run = shell.session.run();
        if (!shell.session.scenario().workload().protocol().isPlaza()) {
            sendMessage(run, ids);
            return;
        }
        Schema schema = run
                .ask(
                        ids,
                        handle -> handle.canSend()
                                ? Optional.of(handle.client().catalog().schema())
                                : Optional.<Schema>empty())
                .stream()
                .flatMap(Optional::stream)
                .findFirst()
                .orElseThrow(
                        () -> new InputException(
                                "A client that is paused, wedged or not connected sends nothing. 'clients' lists their states."));
        CommandType type = typeIn(schema);
        List<Object> arguments = argumentsOf(type);
        tell(type.name(), run.ask(ids, handle -> handle.send(type, arguments)));
    }

    private void sendMessage(SteeredRun run, List<Integer> ids) {
        if (!words.isEmpty()) {
            throw new InputException("This server takes whole messages. Put single quotes around it: send " + who
                    + " '{\"type\": \"ready\"}'");
        }
        Message message = JsonTrees.parse(name).orElseGet(() -> Message.text(name));
        tell(message.isRaw() ? "raw text" : "the message", run.ask(ids, handle -> handle.send(message)));
    }

    private void tell(String what, List<Boolean> wasSent) {
        int sent = Collections.frequency(wasSent, true);
        shell.say("Sent " + what + " from " + Amounts.count(sent, "client")
                + (sent == wasSent.size()
                        ? "."
                        : ", and not from " + Amounts.count(wasSent.size() - sent)
                                + " paused, wedged or not connected."));
    }

    private CommandType typeIn(Schema schema) {
        if (schema.commands().isEmpty()) {
            throw new InputException("This world has no command to send.");
        }
        return Names.findTyped("command", name, schema.commands(), CommandType::name);
    }

    private List<Object> argumentsOf(CommandType type) {
        List<Field> fields = type.arguments();
        if (words.size() != fields.size()) {
            throw new InputException("%s takes %s, with quotes around any that has a space. Write: send %s %s%s"
                    .formatted(
                            type.name(),
                            Amounts.count(fields.size(), "argument"),
                            who,
                            type.name(),
                            fields.stream()
                                    .map(field -> " " + field.name() + "=VALUE")
                                    .collect(Collectors.joining())));
        }
        boolean areNamed = fields.stream().allMatch(field -> namedValue(field).isPresent());
        return fields.stream()
                .map(field ->
                        valueOf(field, areNamed ? namedValue(field).orElseThrow() : words.get(type.indexOf(field))))
                .toList();
    }

    private Optional<String> namedValue(Field field) {
        String prefix = field.name() + "=";
        return words.stream()
                .filter(word -> word.startsWith(prefix))
                .map(word -> word.substring(prefix.length()))
                .findFirst();
    }

    private static Object valueOf(Field field, String text) {
        try {
            return switch (field.kind()) {
                case BOOLEAN -> Switches.parse(text);
                case INTEGER, INT64 -> Numbers.parseWhole(text, (long) field.min(), (long) field.max());
                case DECIMAL -> decimalOf(field, text);
                case TEXT -> textOf(field, text);
            };
        } catch (InputException mistake) {
            throw mistake.at("The argument " + field.name());
        }
    }

    private static double decimalOf(Field field, String text) {
        double value = Numbers.parseDecimal(text);
        if (Math.abs(value - field.clamp(value)) > field.step() / 2) {
            throw new InputException("%s is out of range. Give %s to %s."
                    .formatted(
                            PlainText.quoted(text),
                            ValueText.rounded(field, field.min()),
                            ValueText.rounded(field, field.max())));
        }
        return value;
    }

    private static String textOf(Field field, String text) {
        if (text.getBytes(UTF_8).length > field.max()) {
            throw new InputException("The text is too long. Give at most " + field.maxBytes() + " bytes in UTF-8.");
        }
        return text;
    }
}
