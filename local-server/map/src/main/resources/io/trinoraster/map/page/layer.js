import { Job } from "./job.js";
import { Tiles } from "./tiles.js";

/**
 * @typedef {{bands: string, colors: string, min: string, max: string, time: string}} Style
 * @typedef {object} Description
 * @property {string} column
 * @property {boolean} raster
 * @property {number} rows
 * @property {number[]} bounds west, south, east and north, or empty
 * @property {string[]} times
 * @property {{number: number, name: string}[]} bands of geometries, their columns of numbers
 * @property {string[]} colorTable
 * @property {number[]} classes
 * @property {Style} style
 * @property {string[]} variables what the column holds for one place, if that is several things
 * @property {number} variable the index of the one that is shown
 * @property {string[]} notices
 */

// Geometries lie over all rasters, and otherwise later layers over earlier ones
const GEOMETRY_LEVEL = 1_000_000;
let lastLevel = 0;

/** One column of a query on the map. Sends `restyle`, `variable`, and `status` when its loading or its notices change. */
export class Layer extends EventTarget {
    #map;
    #level = ++lastLevel;
    #opacity = 1;
    #job = new Job();
    /** @type {Tiles | undefined} */
    #tiles;
    /** @type {Tiles | undefined} those of the last style, which stay until the new ones are there */
    #staleTiles;
    #failure = [];
    visible = false;
    kept = false;

    /**
     * @param {object} map Leaflet's
     * @param {string} key
     * @param {string} title
     * @param {Description} description
     */
    constructor(map, key, title, description) {
        super();
        this.#map = map;
        this.key = key;
        this.title = title;
        this.description = description;
        this.style = description.style;
    }

    /** The bands that are shown. */
    get bands() {
        return this.style.bands.split(",").filter(Boolean);
    }

    /** As Leaflet takes them. */
    get bounds() {
        const [west, south, east, north] = this.description.bounds;
        return west === undefined
            ? undefined
            : [
                  [south, west],
                  [north, east],
              ];
    }

    get loading() {
        return this.#tiles?.isLoading() ?? false;
    }

    get notices() {
        return [...this.description.notices, ...[...this.#failure, ...(this.#tiles?.notices() ?? [])].slice(0, 1)];
    }

    /** @param {string} file */
    address(file) {
        return `${location.origin}/tiles/${this.key}/${file}?${new URLSearchParams(this.style)}`;
    }

    zoomTo() {
        if (this.bounds) {
            this.#map.fitBounds(this.bounds, { padding: [16, 16], maxZoom: this.description.raster ? 22 : 17, animate: false });
        }
    }

    /** @param {boolean} visible */
    show(visible) {
        this.visible = visible;
        this.#draw();
    }

    /** @param {number} opacity */
    fade(opacity) {
        this.#opacity = opacity;
        this.#tiles?.setOpacity(opacity);
    }

    /** @param {Partial<Style>} changes */
    restyle(changes) {
        this.style = { ...this.style, ...changes };
        this.#failure = [];
        this.#draw();
        this.dispatchEvent(new Event("restyle"));
    }

    /**
     * Shows these bands over the range of their values.
     * @param {string[]} numbers
     */
    stretch(numbers) {
        const bands = numbers.join();
        return this.#ask("range", { bands }, ({ min, max }) => {
            const leavesTable = this.style.colors === "table" && bands !== this.description.style.bands;
            this.restyle({ bands, min: String(min), max: String(max), colors: leavesTable ? "viridis" : this.style.colors });
        });
    }

    /**
     * Shows another variable in its own style, at the same time if it has that.
     * @param {string} index
     */
    pickVariable(index) {
        return this.#ask("variable", { index }, (layers) => {
            const { time } = this.style;
            [[this.key, this.description]] = Object.entries(layers);
            this.restyle({ ...this.description.style, ...(this.description.times.includes(time) && { time }) });
            this.dispatchEvent(new Event("variable"));
        });
    }

    /**
     * Only the last question is answered.
     * @param {string} path
     * @param {Record<string, string>} parameters
     * @param {(answer: any) => void} onAnswer
     */
    async #ask(path, parameters, onAnswer) {
        this.#job.cancel();
        const job = new Job();
        this.#job = job;
        try {
            const answer = await job.get(path, { layer: this.key, ...parameters });
            if (!job.cancelled) {
                onAnswer(answer);
            }
        } catch (error) {
            this.#failure = job.cancelled ? [] : [error.message];
            this.dispatchEvent(new Event("status"));
        }
    }

    #draw() {
        this.#tiles?.off("status");
        if (this.loading || !this.visible) {
            this.#tiles?.remove();
        } else {
            this.#staleTiles = this.#tiles;
        }
        this.#tiles = undefined;
        if (this.visible && this.bounds) {
            const { raster, bounds } = this.description;
            this.#tiles = new Tiles(this.address("{z}/{x}/{y}.png"), {
                opacity: this.#opacity,
                zIndex: this.#level + (raster ? 0 : GEOMETRY_LEVEL),
                className: raster ? "pixels" : "",
                // Leaflet's bounds cannot cross the antimeridian, and would cut the symbols of points
                bounds: raster && bounds[0] >= -180 && bounds[2] <= 180 ? this.bounds : undefined,
            });
            this.#tiles.addTo(this.#map).on("status", () => this.#onStatus());
        }
        this.#onStatus();
    }

    #onStatus() {
        if (!this.loading) {
            this.#staleTiles?.remove();
        }
        this.dispatchEvent(new Event("status"));
    }
}
