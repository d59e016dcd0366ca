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
 */

// Geometries lie over all rasters, and otherwise later layers over earlier ones
const GEOMETRY_LEVEL = 1_000_000;
let lastLevel = 0;

/** One column of a query on the map. Sends `restyle`, and `status` when its loading or its notices change. */
export class Layer extends EventTarget {
    #map;
    #level = ++lastLevel;
    #opacity = 1;
    #rangeJob = new Job();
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
        return [...this.#failure, ...(this.#tiles?.notices() ?? [])];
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
    async stretch(numbers) {
        this.#rangeJob.cancel();
        const job = new Job();
        this.#rangeJob = job;
        const bands = numbers.join();
        try {
            const { min, max } = await job.get("range", { layer: this.key, bands });
            if (!job.cancelled) {
                const leavesTable = this.style.colors === "table" && bands !== this.description.style.bands;
                this.restyle({ bands, min: String(min), max: String(max), colors: leavesTable ? "viridis" : this.style.colors });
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
