package plaza.cli.flags;

import java.util.Iterator;
import java.util.stream.Stream;
import plaza.engine.options.EngineOptions;
import plaza.engine.options.Setting;

/** What Tab offers where an engine option is expected. */
public final class OptionCandidates {
    private OptionCandidates() {}

    private static Stream<String> withChoices(Setting<?> setting, String bareForm) {
        return Stream.concat(
                Stream.of(bareForm), setting.choices().stream().map(choice -> setting.name() + "=" + choice));
    }

    /** Names alone, for {@code plaza options}. */
    public static final class Plain implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return EngineOptions.all().stream().map(Setting::name).iterator();
        }
    }

    /** {@code Name=} and then its values, for {@code -o}. */
    static final class Assigned implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return EngineOptions.all().stream()
                    .flatMap(setting -> withChoices(setting, setting.name() + "="))
                    .iterator();
        }
    }

    /** {@code Name}, and its values once an equals sign is typed, for {@code plaza measure}. */
    public static final class Measured implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return EngineOptions.all().stream()
                    .flatMap(setting -> withChoices(setting, setting.name()))
                    .iterator();
        }
    }
}
