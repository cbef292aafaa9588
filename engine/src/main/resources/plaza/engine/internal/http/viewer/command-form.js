// The form that sends any of the catalog's commands.
import { byId, element, figure, inline, printable } from "./dom.js";
/** @import { Command, Field } from "../client/catalog.js" */
/** @import { Receipts } from "./receipts.js" */

/** @param {Field} field */
function inputFor({ kind, min, max }) {
  switch (kind) {
    case "boolean":
      return element("input", { type: "checkbox" });
    case "text":
      return element("input", { placeholder: `text, up to ${figure(max)} bytes` });
    case "int64":
      return element("input", { placeholder: "64-bit integer", required: true });
    default: {
      const placeholder = `${figure(min, 3)} to ${figure(max, 3)}`;
      const step = kind === "integer" ? "1" : "any";
      return element("input", {
        type: "number",
        min: String(min),
        max: String(max),
        step,
        placeholder,
        required: true,
      });
    }
  }
}

/** @param {string} className @param {string} text */
const showOutcome = (className, text) => byId("outcome").replaceChildren(element("span", { className }, inline(text)));

/** @param {Receipts} receipts @param {Command} command */
function showArguments(receipts, command) {
  const inputs = command.fields.map(inputFor);
  byId("arguments").replaceChildren(
    ...command.fields.map(({ name }, i) => element("label", {}, inline(name), inputs[i])),
  );
  showOutcome("", "");
  byId("send").onsubmit = (event) => {
    event.preventDefault();
    try {
      const values = inputs.map((input) => (input.type === "checkbox" ? input.checked : input.value));
      receipts.send(command, values, ({ tone, text }) => showOutcome(tone, text));
    } catch (mistake) {
      showOutcome("bad", /** @type {Error} */ (mistake).message);
    }
  };
}

/** @param {Receipts} receipts @param {Command[]} commands */
export function showCommands(receipts, commands) {
  const choice = /** @type {HTMLSelectElement} */ (byId("command"));
  byId("send").hidden = !commands.length;
  choice.replaceChildren(
    ...commands.map(({ name, isReliable }) => element("option", {}, printable(name), isReliable ? " (reliable)" : "")),
  );
  choice.onchange = () => showArguments(receipts, commands[choice.selectedIndex]);
  if (commands.length) showArguments(receipts, commands[0]);
}
