import { byId, element } from "./dom.js";
import { Job } from "./job.js";

/** @typedef {{catalog: string, schema: string, name: string, rasters: boolean, sql: string}} Table */

/** The tables that have rasters or geometries. */
export class TableList {
    #job = new Job();
    #onPick;

    /** @param {(table: Table) => void} onPick */
    constructor(onPick) {
        this.#onPick = onPick;
        byId("table-filter").oninput = filter;
    }

    /** A catalog at a time, so that one that fails does not hide the others. */
    async load() {
        this.#job.cancel();
        const job = new Job();
        this.#job = job;
        const items = [];
        const failures = [];
        const list = (path, parameters, subject) =>
            job.get(path, parameters).catch((error) => {
                failures.push(`Cannot list ${subject}: ${error.message}`);
                return [];
            });
        byId("tables-status").textContent = "Looking for tables…";
        for (const catalog of await list("catalogs", {}, "the catalogs")) {
            const tables = await list("tables", { catalog }, catalog);
            if (job.cancelled) {
                return;
            }
            items.push(...tables.map((table) => this.#item(table)));
            byId("tables").replaceChildren(...items);
            filter();
        }
        if (!job.cancelled) {
            byId("tables-status").textContent =
                failures.join(" ") || (items.length > 0 ? "" : "No table has a raster or geometry column yet.");
        }
    }

    unmark() {
        byId("tables").querySelector("[aria-current]")?.removeAttribute("aria-current");
    }

    /** @param {Table} table */
    #item(table) {
        const onclick = () => {
            this.unmark();
            pick.ariaCurrent = "true";
            this.#onPick(table);
        };
        const pick = element(
            "button",
            { type: "button", title: `${table.catalog}.${table.schema}.${table.name}`, onclick },
            element("span", { className: table.rasters ? "symbol raster" : "symbol" }),
            element("span", {}, table.name),
            element("span", { className: "hint" }, `${table.catalog}.${table.schema}`),
        );
        return element("li", {}, pick);
    }
}

function filter() {
    const text = byId("table-filter").value.toLowerCase();
    for (const item of byId("tables").children) {
        item.hidden = !item.firstChild.title.toLowerCase().includes(text);
    }
}
