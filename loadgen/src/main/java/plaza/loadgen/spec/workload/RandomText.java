package plaza.loadgen.spec.workload;

import java.util.List;
import java.util.random.RandomGenerator;

/** Makes up words, mostly in ASCII, with the odd character of two, three or four bytes as players' text has. */
final class RandomText {
    private static final String LETTERS = "aaabcdeeeefghiiiklmnnooprrssttuvwy";
    private static final List<String> WIDE_BY_BYTES = List.of("é", "語", "🙂");
    private static final int MEAN_WORD_LETTERS = 5;
    private static final int LETTERS_PER_WIDE = 20;

    private RandomText() {}

    /** A text of exactly this many bytes of UTF-8, with no space at either end. */
    static String of(int lengthBytes, RandomGenerator random) {
        StringBuilder text = new StringBuilder(lengthBytes);
        boolean isInWord = false;
        for (int left = lengthBytes; left > 0; ) {
            int bytes = Math.min(left, random.nextInt(LETTERS_PER_WIDE) == 0 ? random.nextInt(2, 5) : 1);
            boolean isSpace = bytes == 1 && isInWord && left > 1 && random.nextInt(MEAN_WORD_LETTERS) == 0;
            if (bytes > 1) {
                text.append(WIDE_BY_BYTES.get(bytes - 2));
            } else {
                text.append(isSpace ? ' ' : LETTERS.charAt(random.nextInt(LETTERS.length())));
            }
            isInWord = !isSpace;
            left -= bytes;
        }
        return text.toString();
    }
}
