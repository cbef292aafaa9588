// Makes a figure of every element that has a data-chart attribute.
import { Figure } from "./figure.js";

/** @typedef {import("./plot.js").Extent} Extent */

/** The charts over time zoom together, so that one moment can be followed through all of them. @param {Figure} source @param {Extent | null} extent */
function zoom(source, extent) {
  const isOverTime = (/** @type {Figure} */ figure) => figure.chart.x.scale === "time";
  for (const figure of isOverTime(source) ? figures.filter(isOverTime) : [source]) figure.show(extent);
}

/** @type {NodeListOf<HTMLElement>} */
const chartElements = document.querySelectorAll("[data-chart]");
/** @type {Figure[]} */
const figures = Array.from(chartElements, (element) => new Figure(element, zoom));

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
  for (const figure of figures) figure.draw();
});
document.addEventListener(
  "pointerdown",
  () => {
    for (const figure of figures) figure.clearReadout();
  },
  { capture: true },
);
