package plaza.loadgen.client.recording;

import java.time.Duration;
import plaza.engine.client.ClientSettings;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.ByteWriter;
import plaza.loadgen.spec.workload.Impairment;

/**
 * What a capture needs to know of a synthetic client to replay it.
 *
 * @param clock clients with the same number share one estimate of the server's clock
 * @param seed of its jitter in reconnecting
 * @param isPatient whether it waits for a silent server for ever, as a client that never reads does
 */
public record ClientProfile(
        String cohort, int clock, long seed, boolean isReliable, boolean isPatient, Impairment link) {
    /** For a client that only a server has recorded. */
    public static final ClientProfile UNKNOWN = new ClientProfile("recorded", 0, 0, true, false, Impairment.NONE);

    public static ClientProfile read(ByteReader in) {
        return new ClientProfile(
                in.text(),
                in.varint(Integer.MAX_VALUE),
                in.u64(),
                in.u8() != 0,
                in.u8() != 0,
                new Impairment(
                        in.f64(),
                        Duration.ofNanos(in.varint()),
                        Duration.ofNanos(in.varint()),
                        in.f64(),
                        in.f64(),
                        in.varint()));
    }

    /** These settings with its seed and its limit on silence. */
    public ClientSettings applyTo(ClientSettings settings) {
        return (isPatient ? settings.withSilenceLimit(Duration.ofDays(365)) : settings).withSeed(seed);
    }

    public void write(ByteWriter out) {
        out.text(cohort).varint(clock).u64(seed).u8(isReliable ? 1 : 0).u8(isPatient ? 1 : 0);
        out.f64(link.loss())
                .varint(link.latency().toNanos())
                .varint(link.jitter().toNanos());
        out.f64(link.reorder()).f64(link.duplicate()).varint(link.bytesPerSecond());
    }
}
