/**
 * The engine's options. Each is declared once, in {@link plaza.engine.options.EngineOptions}, and that declaration
 * yields its parser, validation, help, reference page and completions. Public API. Cold code: read an option once, not
 * per tick.
 */
@NullMarked
package plaza.engine.options;

import org.jspecify.annotations.NullMarked;
