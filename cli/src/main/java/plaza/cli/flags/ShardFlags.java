package plaza.cli.flags;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;
import plaza.loadgen.run.live.GeneratorSettings;
import plaza.loadgen.spec.workload.ShardId;

/** The flags that give one process its part in a larger run. */
public final class ShardFlags {
    @Option(
            names = "--shard",
            paramLabel = "I/N",
            converter = ToShardId.class,
            description = "Run only share I of N, counting from 0. 'plaza report' merges the shards' reports.")
    @Nullable
    public ShardId shardId;

    @Option(
            names = "--start-at",
            paramLabel = "INSTANT",
            converter = ToInstant.class,
            description = "Start the ramp at this time, such as 2030-01-31T09:00:00Z.")
    @Nullable
    Instant startAt;

    @Mixin
    SourceFlags sources;

    public GeneratorSettings resolve() {
        return new GeneratorSettings(shardId, startAt, sources.resolve());
    }

    static final class ToShardId implements ITypeConverter<ShardId> {
        @Override
        public ShardId convert(String text) {
            return ShardId.parse(text);
        }
    }

    /** A time without a zone is refused, since the shards' machines may be in different ones. */
    static final class ToInstant implements ITypeConverter<Instant> {
        @Override
        public Instant convert(String text) {
            try {
                return OffsetDateTime.parse(text.strip().replace(' ', 'T'))
                        .toInstant()
                        .truncatedTo(ChronoUnit.MILLIS);
            } catch (DateTimeParseException e) {
                throw new InputException(
                        PlainText.quoted(text)
                                + " is not an instant. Give a date, time and zone, such as 2030-01-31T09:00:00Z.",
                        e);
            }
        }
    }
}
