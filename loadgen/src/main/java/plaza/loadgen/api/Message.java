package plaza.loadgen.api;

import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a client sends or receives: a tree of plain values, or else raw text or bytes. A value is a {@link Map} with
 * text keys, a {@link List}, a {@link String}, a {@link Number}, a {@link Boolean}, a {@code byte[]} or null.
 *
 * <p>A path names a value in the tree by its keys and list indexes, with dots between them, as in
 * {@code data.players.0.name}. The empty path names the whole.
 */
public final class Message {
    private static final Object MISSING = new Object();
    private static final Pattern INDEX = Pattern.compile("[0-9]{1,9}");

    private final @Nullable Object value;
    private final boolean isRaw;

    private Message(@Nullable Object value, boolean isRaw) {
        this.value = value;
        this.isRaw = isRaw;
    }

    /** A message of this tree, which is not copied. */
    public static Message of(@Nullable Object tree) {
        return new Message(tree, false);
    }

    /** A map of these keys and values, in this order: {@code Message.of("type", "join", "name", name)}. */
    public static Message of(String key, @Nullable Object value, @Nullable Object... moreKeysAndValues) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        map.put(key, value);
        for (int i = 0; i < moreKeysAndValues.length; i += 2) {
            if (!(moreKeysAndValues[i] instanceof String next) || i + 1 == moreKeysAndValues.length) {
                throw new IllegalArgumentException("Give keys and values by turns, and a String for each key.");
            }
            map.put(next, moreKeysAndValues[i + 1]);
        }
        return of(map);
    }

    /** Text that travels as it is. */
    public static Message text(String text) {
        return new Message(text, true);
    }

    /** Bytes that travel as they are. They are not copied. */
    public static Message bytes(byte[] bytes) {
        return new Message(bytes, true);
    }

    /** Whether {@link #value} is a {@link String} or a {@code byte[]} that travels as it is. */
    public boolean isRaw() {
        return isRaw;
    }

    /** The whole tree, or the raw text or bytes. */
    public @Nullable Object value() {
        return value;
    }

    /** Whether there is a value at a path, even if that is null. */
    public boolean has(String path) {
        return find(value, path) != MISSING;
    }

    /** Whether the value at a path is this one, as in {@code message.is("event", "hit")}. 1 and 1.0 are the same. */
    public boolean is(String path, @Nullable Object expected) {
        Object found = find(value, path);
        if (found instanceof Number one && expected instanceof Number other) {
            return one.doubleValue() == other.doubleValue() && one.longValue() == other.longValue();
        }
        return Objects.deepEquals(found, expected);
    }

    /** The part of the tree at a path. This and the methods below throw if the path has no such value. */
    public Message at(String path) {
        return of(require(path));
    }

    /** A number, or 1 and 0 for true and false. */
    public double get(String path) {
        return require(path) instanceof Boolean flag
                ? (flag ? 1 : 0)
                : read(path, Number.class, "a number").doubleValue();
    }

    /** A whole number, exactly, such as a 64-bit id. */
    public long getLong(String path) {
        Number number = read(path, Number.class, "a number");
        if (number.doubleValue() != (double) number.longValue()) {
            throw new IllegalArgumentException(
                    "The value at '" + path + "' is not a whole number. Read it with get().");
        }
        return number.longValue();
    }

    /** A text. */
    public String getText(String path) {
        return read(path, String.class, "a text");
    }

    /** Bytes, which are not copied. */
    public byte[] getBytes(String path) {
        return read(path, byte[].class, "bytes");
    }

    @Override
    public String toString() {
        return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : String.valueOf(value);
    }

    private <T> T read(String path, Class<T> kind, String kindInWords) {
        Object found = require(path);
        if (found == null || !kind.isInstance(found)) {
            throw new IllegalArgumentException("The value at '" + path + "' is not " + kindInWords + ".");
        }
        return kind.cast(found);
    }

    private @Nullable Object require(String path) {
        Object found = find(value, path);
        if (found == MISSING) {
            throw new IllegalArgumentException("The message has nothing at '" + path + "'."
                    + (value instanceof Map<?, ?> map ? " Its keys are " + map.keySet() + "." : "")
                    + " Check it with has() or is().");
        }
        return found;
    }

    /** A key may hold dots itself, so the whole path is tried as one first. */
    private static @Nullable Object find(@Nullable Object tree, String path) {
        Object found = path.isEmpty() ? tree : child(tree, path);
        int dot = found == MISSING ? path.indexOf('.') : -1;
        return dot < 0 ? found : find(child(tree, path.substring(0, dot)), path.substring(dot + 1));
    }

    private static @Nullable Object child(@Nullable Object tree, String key) {
        if (tree instanceof Map<?, ?> map) {
            return map.containsKey(key) ? map.get(key) : MISSING;
        }
        if (tree instanceof List<?> list && INDEX.matcher(key).matches()) {
            int index = Integer.parseInt(key);
            return index < list.size() ? list.get(index) : MISSING;
        }
        return MISSING;
    }
}
