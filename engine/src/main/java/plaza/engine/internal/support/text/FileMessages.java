package plaza.engine.internal.support.text;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** How messages speak of files. */
public final class FileMessages {
    private FileMessages() {}

    /** The file's path, or "standard input" for {@code -}. */
    public static String nameOf(Path file) {
        return file.toString().equals("-") ? "standard input" : PlainText.of(file.toString());
    }

    /** Why a file operation failed, in words and without the path that the JDK gives in their place. */
    public static String reasonFor(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        String reason = failure instanceof FileSystemException onFile ? onFile.getReason() : failure.getMessage();
        return reason == null ? failure.getClass().getSimpleName() : PlainText.of(reason);
    }
}
