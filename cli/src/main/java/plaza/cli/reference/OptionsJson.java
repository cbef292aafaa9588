package plaza.cli.reference;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import plaza.engine.internal.support.text.Names;
import plaza.engine.options.EngineOptions;
import plaza.engine.options.Setting;

/** The engine's options for scripts. Every value is text that {@code -o} accepts. */
public final class OptionsJson {
    private OptionsJson() {}

    public static String ofAll() {
        ArrayNode options = JsonNodeFactory.instance.arrayNode();
        EngineOptions.all().forEach(setting -> options.add(describe(setting)));
        return options.toPrettyString() + "\n";
    }

    public static String of(Setting<?> setting) {
        return describe(setting).toPrettyString() + "\n";
    }

    private static <T> ObjectNode describe(Setting<T> setting) {
        ObjectNode option = JsonNodeFactory.instance
                .objectNode()
                .put("name", setting.name())
                .put("group", Names.of(setting.group()))
                .put("default", setting.format(setting.defaultValue()))
                .put("allowed", setting.allowed())
                .put("same", setting.sameness().map(Names::of).orElse(null))
                .put("help", setting.help());
        setting.choices().forEach(option.putArray("choices")::add);
        setting.valuesToTry().forEach(option.putArray("values_to_try")::add);
        return option;
    }
}
