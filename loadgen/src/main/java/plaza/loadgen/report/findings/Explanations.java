package plaza.loadgen.report.findings;

import plaza.engine.internal.wire.Close;
import plaza.loadgen.report.model.RebuildReason;

/** What a close code and a rebuild's reason say happened. Each has several possible causes, and none is named here. */
final class Explanations {
    private Explanations() {}

    /** The end of a sentence about closes with this code. */
    static String ofClose(int code) {
        return switch (code) {
            case Close.SHUTTING_DOWN -> ": the server was shutting down.";
            case Close.PROTOCOL_ERROR, Close.BAD_PAYLOAD ->
                ": a message could not be decoded. Check that both sides run one version.";
            case Close.LOST -> ": the connection ended without a close.";
            case Close.POLICY -> ": the client broke a rate limit, or the world threw it out.";
            case Close.TOO_LARGE -> ": a message was too large. Look at ClientMessageBytes.";
            case Close.TRY_AGAIN_LATER ->
                ": the session was stalled or parked for too long, or the server was draining.";
            case Close.SILENT -> ": the server heard nothing from the client.";
            case Close.NO_HELLO -> ": HELLO came too late.";
            case Close.REFUSED ->
                ": the server was full, or refused the token or the login."
                        + " Look at MaxSessions, IngressPoolBudgetBytes, --token-file and --tokens.";
            default -> ".";
        };
    }

    /** The same for a server other than plaza's, whose codes from 4000 are its own. */
    static String ofStandardClose(int code) {
        return switch (code) {
            case Close.NORMAL, Close.NO_CODE -> ": the server ended the session.";
            case Close.SHUTTING_DOWN, Close.LOST -> ofClose(code);
            case Close.PROTOCOL_ERROR, Close.BAD_PAYLOAD -> ": one side could not understand the other.";
            case Close.POLICY -> ": the client broke a rule of the server's.";
            case Close.TOO_LARGE -> ": a message was too large for one side.";
            case Close.OUR_FAULT -> ": the server met an error. Look at its log.";
            case Close.TRY_AGAIN_LATER -> ": the server was overloaded.";
            default -> ".";
        };
    }

    static String ofRebuild(RebuildReason reason) {
        return switch (reason) {
            case TOO_FAR_AHEAD -> "a frame was far ahead of what the client was drawing.";
            case QUEUE_OVERFLOW -> "more frames were queued than the playout buffer holds.";
            case BACKLOG_ON_WAKING -> "the client woke to more frames than it could play.";
            case KEY_DIGEST -> "the mirror held the wrong entities.";
            case VALUE_DIGEST -> "the mirror held wrong values.";
            case PARKED -> "the server parked a session that was stalled and still answered probes.";
            case RECONNECT -> "the client resumed its session on a new connection.";
            case SERVER -> "the server no longer knew what the client held. Look at BaselineHistory and Recovery.";
        };
    }
}
