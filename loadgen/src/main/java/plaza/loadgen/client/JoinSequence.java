package plaza.loadgen.client;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.internal.support.text.Units;
import plaza.engine.text.InputException;
import plaza.loadgen.api.HttpReply;
import plaza.loadgen.api.Message;
import plaza.loadgen.client.behaviour.ClientControls;
import plaza.loadgen.client.link.HttpCall;
import plaza.loadgen.client.meter.ClientFigures;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.report.threshold.BotMetrics;
import plaza.loadgen.spec.endpoint.RequestTemplate;
import plaza.loadgen.spec.steps.HttpStep;
import plaza.loadgen.spec.steps.LoginSteps;
import plaza.loadgen.spec.template.JsonTrees;
import plaza.loadgen.spec.workload.ClientValues;
import plaza.loadgen.spec.workload.Tokens;

/** Takes a client from its scheduled join to its first attempt to connect, through the HTTP requests of its login. */
final class JoinSequence implements HttpCall.Listener {
    private static final long NEVER = Long.MAX_VALUE;

    private final ClientControls controls;
    private final ClientFigures figures;
    private final RequestTemplate upgrade;
    private final LoginSteps steps;
    private final ClientValues values;

    private long joinNanos;

    // Of the request that is under way.
    private int place;
    private @Nullable HttpCall call;
    private long startNanos;
    private long deadlineNanos = NEVER;

    JoinSequence(
            ClientControls controls,
            ClientFigures figures,
            RequestTemplate upgrade,
            LoginSteps steps,
            ClientValues values) {
        this.controls = controls;
        this.figures = figures;
        this.upgrade = upgrade;
        this.steps = steps;
        this.values = values;
    }

    void begin(long scheduledNanos, long nowNanos) {
        if (!steps.requests().isEmpty() && controls.protocol().state() == ClientState.LEAVING) {
            // The end of the last connection would take the request with it.
            controls.protocol().onDisconnected("the client left", nowNanos);
        }
        joinNanos = scheduledNanos;
        values.forgetSaved();
        figures.recorder().joinScheduled(scheduledNanos, nowNanos);
        controls.protocol().meter().onJoinScheduled(scheduledNanos);
        goTo(0, scheduledNanos, nowNanos);
    }

    boolean isUnderWay() {
        return deadlineNanos != NEVER;
    }

    long nextDueNanos() {
        return deadlineNanos;
    }

    void runDue(long nowNanos) {
        if (deadlineNanos <= nowNanos) {
            figures.count(BotMetrics.TIMEOUTS, 1);
            abandon(deadlineNanos);
            fail("got no answer in " + Units.formatDuration(step().timeout()));
        }
    }

    /** A request that is under way becomes an open sample. */
    void abandon(long nowNanos) {
        if (isUnderWay()) {
            deadlineNanos = NEVER;
            figures.recordOpen(step().metric(), nowNanos - startNanos);
            controls.link().disconnect();
        }
    }

    @Override
    public void onReply(HttpReply reply, long nowNanos) {
        deadlineNanos = NEVER;
        figures.recorder().onReply(requireNonNull(call), reply);
        figures.record(step().metric(), nowNanos - startNanos);
        if (!reply.isOk()) {
            fail("was answered with HTTP " + reply.status());
            return;
        }
        Optional<Message> json = JsonTrees.parse(reply.body());
        Optional<String> missing = step().saves().keep(json.orElse(Message.of(Map.of())), values);
        if (missing.isEmpty()) {
            goTo(place + 1, nowNanos, nowNanos);
        } else {
            fail(
                    json.isEmpty()
                            ? "got an answer that is not JSON"
                            : "got an answer with nothing to save at " + PlainText.quoted(missing.get()));
        }
    }

    @Override
    public void onFailure(String reason, long nowNanos) {
        abandon(nowNanos);
        fail("failed: " + reason);
    }

    private void goTo(int next, long scheduledNanos, long nowNanos) {
        place = next;
        boolean isLast = place == steps.requests().size();
        try {
            values.beginSend((isLast ? upgrade.names() : step().names()).contains(ClientValues.SEQ), scheduledNanos);
            controls.link().setRequest(upgrade.fill(values));
            if (!isLast) {
                request(step(), scheduledNanos);
                return;
            }
            if (steps.login() != null) {
                controls.protocol()
                        .setLogin(Tokens.check(steps.login().text(values, UnaryOperator.identity()), "The login step"));
            }
        } catch (InputException unfit) {
            giveUp("a value cannot be sent: " + unfit.getMessage());
            return;
        }
        controls.connect(joinNanos, nowNanos);
    }

    private void request(HttpStep step, long scheduledNanos) {
        call = new HttpCall(
                step.method(), step.url().fill(values), step.headers().fill(values), step.bodyText(values));
        controls.link().call(call, this);
        startNanos = scheduledNanos;
        deadlineNanos = scheduledNanos + step.timeout().toNanos();
    }

    private void fail(String how) {
        giveUp("the http step on line " + step().line() + " " + how);
    }

    private void giveUp(String reason) {
        figures.recorder().loginFailed(reason);
        controls.protocol().meter().onLoginFailed(reason);
    }

    private HttpStep step() {
        return steps.requests().get(place);
    }
}
