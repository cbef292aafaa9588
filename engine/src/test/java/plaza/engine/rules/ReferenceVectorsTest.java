package plaza.engine.rules;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Runs the reference vectors, from the test resources or from the folder that {@code plaza.vectors} names. */
class ReferenceVectorsTest {
    private record Item(long id, long sequence, long stamp) {}

    @Test
    void setDigestsMatch() throws IOException {
        for (JsonNode line : lines("set-digest")) {
            assertThat(SetDigest.of(longs(line.get("keys")))).as("%s", line).isEqualTo(hex(line, "digest"));
        }
    }

    @Test
    void ackWindowsMatch() throws IOException {
        AckWindow window = null;
        for (JsonNode line : lines("ack-window")) {
            if (op(line).equals("new")) {
                window = new AckWindow();
                continue;
            }
            assertThat(List.of(
                            window.observe(line.get("seq").asLong()),
                            window.newest(),
                            window.mask(),
                            window.contiguousBase(line.get("first").asLong())))
                    .as("%s", line)
                    .isEqualTo(List.of(
                            line.get("fresh").asBoolean(),
                            sequence(line, "newest"),
                            hex(line, "mask"),
                            sequence(line, "contiguousBase")));
        }
    }

    @Test
    void deltaBaselinesMatch() throws IOException {
        SetBaseline baseline = null;
        FlowControl flow = null;
        for (JsonNode line : lines("delta-baseline")) {
            long now = line.path("now").asLong();
            switch (op(line)) {
                case "new" -> {
                    JsonNode limits = line.get("flow");
                    flow = limits.isNull()
                            ? null
                            : new FlowControl(
                                    limits.get("stalledAfter").asLong(),
                                    limits.get("keepaliveEvery").asLong());
                    baseline = new SetBaseline(policy(line), line.get("history").asInt(), flow);
                }
                case "shouldSend" ->
                    assertThat(List.of(baseline.shouldSend(now), flow != null && flow.isStalled(now)))
                            .as("%s", line)
                            .isEqualTo(List.of(
                                    line.get("send").asBoolean(),
                                    line.get("stalled").asBoolean()));
                case "plan" ->
                    assertPlan(
                            baseline.plan(
                                    longs(line.get("keys")), line.get("seq").asLong()),
                            line);
                case "ack" -> baseline.ack(sequence(line, "newest"), hex(line, "mask"), hex(line, "digest"), now);
                case "reset" -> baseline.reset();
                case "requestFull" -> baseline.requestFull();
                case "setPolicy" -> baseline.setPolicy(policy(line));
                default -> throw new AssertionError("Unknown op in " + line);
            }
            if (line.has("rebuilds")) {
                assertThat(new long[] {baseline.ackedSequence(), baseline.unacked(), baseline.rebuilds()})
                        .as("%s", line)
                        .containsExactly(
                                sequence(line, "ackedSeq"),
                                line.get("unacked").asLong(),
                                line.get("rebuilds").asLong());
            }
        }
    }

    @Test
    void playoutBuffersMatch() throws IOException {
        PlayoutBuffer<Item> buffer = null;
        for (JsonNode line : lines("playout-buffer")) {
            long renderAt = line.path("renderAt").asLong(PlayoutBuffer.NO_INSTANT);
            switch (op(line)) {
                case "new" ->
                    buffer = new PlayoutBuffer<>(
                            line.get("maxQueued").asInt(), line.get("lostAhead").asLong(), Item::sequence, Item::stamp);
                case "push" -> {
                    Item item = new Item(
                            line.get("item").asLong(),
                            line.get("order").asLong(),
                            line.get("stamp").asLong());
                    assertThat(buffer.push(item, renderAt).lostTimeline())
                            .as("%s", line)
                            .isEqualTo(line.get("lost").asBoolean());
                }
                case "timelineLost" -> buffer.loseTimeline();
                case "popAllDue" -> {
                    LongStream.Builder popped = LongStream.builder();
                    for (Item item = buffer.popDue(renderAt); item != null; item = buffer.popDue(renderAt)) {
                        popped.add(item.id());
                    }
                    assertThat(popped.build().toArray()).as("%s", line).isEqualTo(longs(line.get("items")));
                }
                default -> throw new AssertionError("Unknown op in " + line);
            }
            if (line.has("queued")) {
                assertQueue(buffer, line);
            }
        }
    }

    private static void assertQueue(PlayoutBuffer<Item> buffer, JsonNode line) {
        assertThat(each(buffer.size(), i -> buffer.peek(i).id())).as("%s", line).isEqualTo(longs(line.get("queued")));
        assertThat(new long[] {buffer.underruns(), buffer.restarts()})
                .as("%s", line)
                .containsExactly(
                        line.get("underruns").asLong(), line.get("restarts").asLong());
    }

    private static void assertPlan(Plan plan, JsonNode line) {
        assertThat(plan.isFull()).as("%s", line).isEqualTo(line.get("full").asBoolean());
        assertThat(plan.baselineSequence()).as("%s", line).isEqualTo(sequence(line, "baselineSeq"));
        assertThat(each(plan.enteredCount(), plan::entered))
                .as("%s", line)
                .containsExactlyInAnyOrder(longs(line.get("entered")));
        assertThat(each(plan.leftCount(), plan::left))
                .as("%s", line)
                .containsExactlyInAnyOrder(longs(line.get("left")));
    }

    private static List<JsonNode> lines(String name) throws IOException {
        String folder = System.getProperty("plaza.vectors");
        String file = name + ".jsonl";
        try (InputStream in = folder == null
                ? ReferenceVectorsTest.class.getResourceAsStream("/vectors/" + file)
                : Files.newInputStream(Path.of(folder, file))) {
            List<JsonNode> lines = new ObjectMapper()
                    .readerFor(JsonNode.class)
                    .<JsonNode>readValues(in)
                    .readAll();
            assertThat(lines).as(file).isNotEmpty();
            return lines;
        }
    }

    private static String op(JsonNode line) {
        return line.get("op").asText();
    }

    private static Recovery policy(JsonNode line) {
        return Recovery.valueOf(line.get("policy").asText().toUpperCase(Locale.ROOT));
    }

    private static long sequence(JsonNode line, String key) {
        return line.get(key).asLong(AckWindow.NONE);
    }

    private static long hex(JsonNode line, String key) {
        return Long.parseUnsignedLong(line.get(key).asText(), 16);
    }

    private static long[] longs(JsonNode array) {
        return each(array.size(), i -> array.get(i).asLong());
    }

    private static long[] each(int count, IntToLongFunction item) {
        return IntStream.range(0, count).mapToLong(item).toArray();
    }
}
