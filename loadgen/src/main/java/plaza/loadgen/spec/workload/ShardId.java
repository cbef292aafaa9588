package plaza.loadgen.spec.workload;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;

/** Which of a run's shards a process runs, from 0. */
public record ShardId(int index, int count) {
    public static final int MAX_COUNT = 1000;

    private static final Pattern FORM = Pattern.compile("([0-9]{1,9}) */ *([0-9]{1,9})");

    public ShardId {
        if (count < 1 || count > MAX_COUNT) {
            throw new InputException("A run cannot have " + count + " shards. Give 1 to " + MAX_COUNT + ".");
        }
        if (index < 0 || index >= count) {
            throw new InputException("There is no shard %s/%s. Shards count from 0: give 0/%s to %s/%s."
                    .formatted(index, count, count, count - 1, count));
        }
    }

    public static ShardId parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            throw new InputException(PlainText.quoted(text) + " is not a shard. Give I/N, such as 0/3.");
        }
        return new ShardId(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
    }

    @Override
    public String toString() {
        return index + "/" + count;
    }
}
