package plaza.loadgen.spec.code;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;
import plaza.engine.internal.watchdog.WorldException;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.document.TextFiles;

/**
 * A user's world, bot or protocol, ready to be loaded.
 *
 * @param className the class that plays the role
 * @param checksum of its sources, or else of its class file
 * @param files classes and resources that are not on the class path, by their paths in a jar
 */
public record UserCode(String className, String checksum, Map<String, byte[]> files, List<Path> classpath) {
    /** What starts a reference to a class that is compiled already. */
    public static final String CLASS_PREFIX = "class:";

    private static final String SOURCE_SUFFIX = ".java";

    /** A command may make its world hundreds of times. Each entry is for a file and a class path. */
    private static final Map<List<Object>, CompiledSource> COMPILED = new ConcurrentHashMap<>();

    /** Whether this is {@code class:NAME} or the path of a source file. */
    public static boolean isNamedBy(String reference) {
        return reference.startsWith(CLASS_PREFIX)
                || reference.toLowerCase(Locale.ROOT).endsWith(SOURCE_SUFFIX);
    }

    /** A reference as a file in this folder means it. */
    public static String locate(String reference, Path folder) {
        return reference.startsWith(CLASS_PREFIX)
                ? reference
                : folder.resolve(reference).toString();
    }

    /** Finds or compiles the class that implements {@code role}, and runs none of its code. */
    public static UserCode of(String reference, List<Path> classpath, Class<?> role) {
        return reference.startsWith(CLASS_PREFIX)
                ? ofClass(reference.substring(CLASS_PREFIX.length()), classpath, role)
                : ofSource(Path.of(reference), classpath, role);
    }

    /** Loads the class afresh, so that no static state is left from another run, and gives its constructor. */
    public <T> Constructor<? extends T> load(Class<T> role) {
        Class<?> type = find(className, new UserClassLoader(nounOf(role), files, classpath));
        if (!role.isAssignableFrom(type)) {
            throw new InputException("The class %s is not a %s. Make it implement %s."
                    .formatted(className, nounOf(role), role.getName()));
        }
        try {
            Constructor<? extends T> constructor = type.asSubclass(role).getDeclaredConstructor();
            if (!isConcrete(type) || Modifier.isPrivate(constructor.getModifiers())) {
                throw new NoSuchMethodException();
            }
            constructor.setAccessible(true);
            return constructor;
        } catch (NoSuchMethodException e) {
            throw new InputException(
                    "Cannot make a " + className + ". It must be public, with a public constructor that takes nothing.",
                    e);
        } catch (LinkageError e) {
            throw cannotLink(className, e);
        }
    }

    /** Runs the static initialisers of a class that has been loaded. What they throw becomes a {@link WorldException}. */
    public static void initialise(Class<?> type) {
        try {
            Class.forName(type.getName(), true, type.getClassLoader());
        } catch (ExceptionInInitializerError e) {
            throw new WorldException(type.getName(), requireNonNullElse(e.getCause(), e));
        } catch (LinkageError | ClassNotFoundException e) {
            throw cannotLink(type.getName(), e);
        } catch (Error e) { // The JVM wraps only the exceptions of a static initialiser.
            throw new WorldException(type.getName(), e);
        }
    }

    static String stemOf(Path source) {
        String name = String.valueOf(source.getFileName());
        return name.substring(0, name.length() - SOURCE_SUFFIX.length());
    }

    private static UserCode ofClass(String name, List<Path> classpath, Class<?> role) {
        Class<?> type = find(name, new UserClassLoader(nounOf(role), Map.of(), classpath));
        try (InputStream file = type.getResourceAsStream("/" + UserClassLoader.pathOf(name))) {
            return new UserCode(name, checksumOf(requireNonNull(file).readAllBytes()), Map.of(), classpath);
        } catch (IOException e) {
            throw cannotLink(name, e);
        }
    }

    private static UserCode ofSource(Path file, List<Path> classpath, Class<?> role) {
        CompiledSource source = requireNonNull(COMPILED.compute(
                List.of(file, classpath),
                (key, known) -> known != null && isUnchanged(known) ? known : compile(file, classpath)));
        ClassLoader loader = new UserClassLoader(nounOf(role), source.classes(), classpath);
        List<Class<?>> candidates = source.ownClasses().stream()
                .<Class<?>>map(name -> find(name, loader))
                .filter(type -> role.isAssignableFrom(type) && isConcrete(type) && type.getCanonicalName() != null)
                .toList();
        Class<?> chosen = candidates.stream()
                .filter(type -> candidates.size() == 1 || type.getSimpleName().equals(stemOf(file)))
                .findFirst()
                .orElseThrow(() -> new InputException(TextFiles.nameOf(file)
                        + (candidates.isEmpty()
                                ? " has no " + nounOf(role) + ". Make a class in it implement " + role.getName() + "."
                                : " has more than one " + nounOf(role) + ". Name the file after the one to run.")));
        byte[] text = source.sources().values().stream()
                .map(String::strip)
                .collect(Collectors.joining("\n"))
                .getBytes(UTF_8);
        return new UserCode(chosen.getName(), checksumOf(text), source.classes(), classpath);
    }

    private static CompiledSource compile(Path file, List<Path> classpath) {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw new InputException(
                    "Cannot compile " + TextFiles.nameOf(file) + ": this Java has no compiler. Set JAVA_HOME to"
                            + " a JDK, or compile the file elsewhere and give class:NAME with --classpath.");
        }
        return SourceCompiler.compile(compiler, file, classpath);
    }

    private static boolean isUnchanged(CompiledSource source) {
        return source.sources().entrySet().stream()
                .allMatch(file -> Files.exists(file.getKey())
                        && SourceFiles.read(file.getKey()).equals(file.getValue()));
    }

    private static Class<?> find(String name, ClassLoader loader) {
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException e) {
            throw new InputException(
                    "There is no class " + name + ". Give its full name, and its jar or folder with --classpath.", e);
        } catch (LinkageError e) {
            throw cannotLink(name, e);
        }
    }

    private static InputException cannotLink(String name, Throwable cause) {
        return new InputException(
                "Cannot load " + name + ": " + cause + ". Check that --classpath has all that it needs.", cause);
    }

    private static boolean isConcrete(Class<?> type) {
        return !Modifier.isAbstract(type.getModifiers());
    }

    /** The last word of the interface's name. */
    private static String nounOf(Class<?> role) {
        return role.getSimpleName().replaceFirst(".*(?=\\p{Upper})", "").toLowerCase(Locale.ROOT);
    }

    /** Eight hexadecimal digits that tell one version of a text or a class from another. */
    public static String checksumOf(byte[] bytes) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes);
        return HexFormat.of().toHexDigits((int) checksum.getValue());
    }
}
