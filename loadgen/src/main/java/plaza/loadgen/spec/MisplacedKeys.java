package plaza.loadgen.spec;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import plaza.engine.internal.support.text.Names;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.document.UnknownKeyException;
import plaza.loadgen.spec.server.ServerConfigs;
import plaza.loadgen.spec.workload.FaultSchedule;

/** Says where a real key belongs when it turns up somewhere else. */
final class MisplacedKeys {
    private record Section(String place, List<String> keys) {}

    private MisplacedKeys() {}

    /** Whether some part of a scenario has this key. */
    static boolean isScenarioKey(String key) {
        return !placesOf(key, scenarioSections()).isEmpty();
    }

    static InputException inScenario(UnknownKeyException unknown) {
        String places = placesOf(unknown.key(), scenarioSections());
        return places.isEmpty() ? unknown : unknown.belongs(places);
    }

    static InputException inConfig(UnknownKeyException unknown) {
        String places = placesOf(unknown.key(), List.of(new Section("at the top level", ServerConfigs.keys())));
        if (places.isEmpty() && isScenarioKey(unknown.key())) {
            return unknown.belongs("in a scenario, which is given with --scenario");
        }
        return places.isEmpty() ? unknown : unknown.belongs(places);
    }

    private static List<Section> scenarioSections() {
        List<Section> sections = new ArrayList<>(List.of(
                new Section("at the top level", ScenarioFiles.KEYS),
                new Section("under 'server'", ServerConfigs.keys()),
                new Section("in an item of 'stages'", StagesReader.STAGE_KEYS),
                new Section("under a cohort's name in 'cohorts'", CohortReader.KEYS),
                new Section("in an item of a cohort's 'steps'", StepsReader.KEYS),
                new Section("under a step's 'http'", HttpStepReader.KEYS),
                new Section("under 'link'", CohortReader.LINK_KEYS),
                new Section("in an item of a cohort's 'commands'", CommandReader.KEYS),
                new Section("under an argument's name in a command's 'arguments'", CommandReader.ARGUMENT_KEYS)));
        for (FaultSchedule.Kind kind : FaultSchedule.Kind.values()) {
            sections.add(new Section("under a cohort's '" + Names.of(kind) + "'", CohortReader.keysOf(kind)));
        }
        return sections;
    }

    private static String placesOf(String key, List<Section> sections) {
        return sections.stream()
                .filter(section -> section.keys.stream().map(Names::fold).anyMatch(Names.fold(key)::equals))
                .map(Section::place)
                .collect(Collectors.joining(" or "));
    }
}
