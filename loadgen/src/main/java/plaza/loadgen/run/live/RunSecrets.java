package plaza.loadgen.run.live;

import plaza.engine.internal.endpoint.Target;
import plaza.loadgen.client.recording.MessageRedactor;
import plaza.loadgen.spec.steps.Steps;
import plaza.loadgen.spec.template.PlainValues;
import plaza.loadgen.spec.workload.Workload;

/** Finds the secrets that a run's plan holds, so that its capture can leave them out. */
final class RunSecrets {
    private RunSecrets() {}

    static void name(LivePlan plan, MessageRedactor redactor) {
        Workload workload = plan.workload();
        redactor.add(plan.token());
        workload.logins().forEach(redactor::addWithParts);
        workload.data().rows().forEach(row -> row.forEach(redactor::add));
        workload.protocol().webSocket().subprotocols().forEach(redactor::add);
        workload.protocol().templates().stream()
                .flatMap(option -> PlainValues.textsIn(option.tree().tree()))
                .forEach(redactor::add);
        Steps.in(workload)
                .flatMap(Steps::saves)
                .forEach(saves -> saves.pathsByName().forEach(redactor::addSave));
        for (Target target : plan.targets()) {
            redactor.addWithParts(target.userInfo());
            redactor.learn(target.request());
        }
    }
}
