package plaza.engine.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import plaza.engine.rules.FullCause;

class FrameHeaderTest {
    @Test
    void everyHeaderReadsBackAsItWasWrittenInWhicheverForm() {
        SplittableRandom random = new SplittableRandom(1);
        PreviousFrame written = new PreviousFrame();
        PreviousFrame read = new PreviousFrame();
        FrameHeader header = ordinary(0);
        FrameHeader copy = new FrameHeader();
        int shortened = 0;
        for (int i = 0; i < 5000; i++) {
            advance(header, random);
            ByteWriter out = new ByteWriter();
            header.writeAfter(written, out);
            written.set(header);
            ByteReader in = new ByteReader().wrap(out.array(), 1, out.length() - 1);
            read.set(copy.read(in, read));

            assertThat(in.remaining()).isZero();
            assertThat(longForm(copy)).isEqualTo(longForm(header));
            shortened += out.length() < longForm(header).length ? 1 : 0;
        }
        assertThat(shortened).isBetween(1000, 4000);
    }

    @Test
    void aFrameThatOnlyMovesEntitiesHasAHeaderOfSixBytes() {
        PreviousFrame previous = new PreviousFrame();
        previous.set(ordinary(1000));
        ByteWriter out = new ByteWriter();

        ordinary(1001).writeAfter(previous, out);

        assertThat(out.length()).isEqualTo(6);
    }

    @Test
    void aShortHeaderWithNothingBeforeItIsRefused() {
        ByteReader in = new ByteReader().wrap(new byte[] {6, 1, 1});

        assertThatThrownBy(() -> new FrameHeader().read(in, new PreviousFrame()))
                .isInstanceOf(WireException.class)
                .hasMessageContaining("first frame");
    }

    private static FrameHeader ordinary(long sequence) {
        FrameHeader header = new FrameHeader();
        header.sequence = sequence;
        header.baselineSequence = sequence - 1;
        header.epoch = 1;
        header.tick = sequence;
        header.scheduledMicros = sequence * 50_000;
        header.indexBits = 15;
        return header;
    }

    private static void advance(FrameHeader header, SplittableRandom random) {
        BooleanSupplier rarely = () -> random.nextInt(16) == 0;
        header.sequence += rarely.getAsBoolean() ? 2 : 1;
        header.baselineSequence = Math.max(0, header.sequence - (rarely.getAsBoolean() ? 3 : 1));
        header.epoch += rarely.getAsBoolean() ? 1 : 0;
        header.tick += random.nextInt(1, 5);
        header.scheduledMicros += random.nextInt(200_000);
        header.fullCause = rarely.getAsBoolean() ? FullCause.DRIFT : null;
        header.isParked = !header.isFull() && rarely.getAsBoolean();
        header.hasEcho = random.nextBoolean();
        header.rateClass = random.nextInt(4);
        header.keyDigest = random.nextBoolean() ? random.nextLong() : header.keyDigest;
        header.hasValueDigest = rarely.getAsBoolean();
        header.valueDigest = random.nextLong();
        header.stallNumber = rarely.getAsBoolean() ? 1 : 0;
        header.entersOwed = rarely.getAsBoolean() ? 300 : 0;
        header.owesRecords = rarely.getAsBoolean();
        header.withholdsFar = random.nextBoolean();
        header.lastCommand += random.nextInt(2);
        header.indexBits = rarely.getAsBoolean() ? random.nextInt(1, 23) : header.indexBits;
    }

    private static byte[] longForm(FrameHeader header) {
        ByteWriter out = new ByteWriter();
        header.write(out);
        return out.toArray();
    }
}
