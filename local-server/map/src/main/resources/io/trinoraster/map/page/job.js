/** One request to the map's server, which can be watched and cancelled in Trino. */
export class Job {
    #headers = { "Map-Job": crypto.randomUUID() };
    #running = false;
    cancelled = false;

    /**
     * Fails with the server's message.
     * @param {string} address
     * @param {RequestInit} [options]
     */
    async fetch(address, options = {}) {
        this.#running = true;
        try {
            const response = await fetch(address, { ...options, headers: this.#headers }).catch(() => {
                throw new Error("The map's server does not answer. Is trino-raster map still running?");
            });
            if (!response.ok) {
                throw new Error(await response.text());
            }
            return response;
        } finally {
            this.#running = false;
        }
    }

    /**
     * @param {string} path
     * @param {Record<string, string | number>} [parameters]
     */
    async get(path, parameters = {}) {
        return (await this.fetch(`${path}?${new URLSearchParams(parameters)}`)).json();
    }

    /** @returns {Promise<{state: string, percent: number, rows: number}>} */
    async progress() {
        return (await fetch("progress", { headers: this.#headers })).json();
    }

    cancel() {
        if (this.#running && !this.cancelled) {
            // If the server is gone, the request itself says so
            fetch("cancel", { method: "POST", headers: this.#headers, keepalive: true }).catch(() => {});
        }
        this.cancelled = true;
    }
}
