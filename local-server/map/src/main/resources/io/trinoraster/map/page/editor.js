import { byId } from "./dom.js";
import { formatRows } from "./format.js";
import { Job } from "./job.js";

/**
 * @typedef {object} Outcome
 * @property {import("./results.js").TextTable} table
 * @property {number} updateCount
 * @property {Record<string, import("./layer.js").Description>} layers
 */

const PROGRESS_MILLISECONDS = 400;

/** The SQL box. It runs one statement at a time. */
export class Editor {
    #job = new Job();
    #onOutcome;

    /** @param {(outcome: Outcome, table?: string) => void} onOutcome */
    constructor(onOutcome) {
        this.#onOutcome = onOutcome;
        byId("run").onclick = () => this.run(byId("sql").value);
        byId("cancel").onclick = () => this.#job.cancel();
        byId("editor").onkeydown = (event) => {
            if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
                event.preventDefault();
                byId("run").click();
            } else if (event.key === "Escape") {
                this.#job.cancel();
            }
        };
        addEventListener("pagehide", () => this.#job.cancel());
    }

    /**
     * @param {string} sql
     * @param {string} [table] the table that it shows
     */
    async run(sql, table) {
        this.#job.cancel();
        const job = new Job();
        this.#job = job;
        const start = performance.now();
        byId("sql").value = sql;
        showState("Running…", true);
        // A click on a table must not cancel a statement that may be writing
        byId("tables").inert = !table;
        const watch = setInterval(() => this.#showProgress(job).catch(() => {}), PROGRESS_MILLISECONDS);
        try {
            const outcome = await (await job.fetch("run", { method: "POST", body: sql })).json();
            if (job === this.#job) {
                showState(`${summary(outcome)} · ${((performance.now() - start) / 1000).toFixed(1)} s`, false);
                this.#onOutcome(outcome, table);
            }
        } catch (error) {
            if (job === this.#job) {
                showState(job.cancelled ? "Cancelled" : "Failed", false);
                byId("error").textContent = job.cancelled ? "" : error.message;
            }
        } finally {
            clearInterval(watch);
        }
    }

    /** @param {Job} job */
    async #showProgress(job) {
        const { state, percent, rows } = await job.progress();
        if (job === this.#job && !byId("progress").hidden) {
            byId("status").textContent = state === "QUEUED" ? "Queued…" : `Running… ${formatRows(rows)} read`;
            if (percent > 0) {
                byId("progress").value = percent;
            }
        }
    }
}

/**
 * @param {string} status
 * @param {boolean} running
 */
function showState(status, running) {
    byId("status").textContent = status;
    byId("error").textContent = "";
    byId("tables").inert = false;
    byId("run").disabled = running;
    byId("cancel").disabled = !running;
    byId("progress").hidden = !running;
    byId("progress").removeAttribute("value");
}

/** @param {Outcome} outcome */
function summary({ table, updateCount, layers }) {
    const [layer] = Object.values(layers);
    if (layer) {
        return `${formatRows(layer.rows)} on the map${table.cut ? `, the first ${table.rows.length} listed` : ""}`;
    }
    if (table.columns.length === 0) {
        return updateCount > 0 ? `Done, ${formatRows(updateCount)}` : "Done";
    }
    return `${table.cut ? "The first " : ""}${formatRows(table.rows.length)}`;
}
