/**
 * The text that people type and save: units, names, files and the errors that bad ones cause. Depends on nothing else
 * in plaza and gives the same answers in every locale. Only {@link plaza.engine.text.InputException} is public API.
 */
@NullMarked
package plaza.engine.internal.support.text;

import org.jspecify.annotations.NullMarked;
