import { byId, element } from "./dom.js";
import { formatCell } from "./format.js";

/** @typedef {{columns: {name: string, type: string}[], rows: (string | null)[][], cut: boolean}} TextTable */

const NUMBER_TYPE = /^(tinyint|smallint|integer|bigint|real|double|decimal)/;

/** @param {TextTable} table */
export function showResults({ columns, rows }) {
    const align = (column) => (NUMBER_TYPE.test(columns[column].type) ? "number" : "");
    const headings = columns.map(({ name, type }, column) => element("th", { scope: "col", title: type, className: align(column) }, name));
    const cell = (text, column) =>
        element("td", { className: `${align(column)} ${text === null ? "hint" : ""}` }, formatCell(text, columns[column].type));
    const table = element(
        "table",
        {},
        element("thead", {}, element("tr", {}, ...headings)),
        element("tbody", {}, ...rows.map((row) => element("tr", {}, ...row.map(cell)))),
    );
    byId("results").replaceChildren(...(columns.length > 0 ? [table] : []));
}
