import { Job } from "./job.js";
import { GridLayer } from "./leaflet/leaflet-src.esm.js";

// A browser opens six connections to a server, and cancels and clicks need some
const MOST_REQUESTS = 4;
// Fewer, larger tiles are fewer queries
const SIZE = 512;

/** @type {(() => Promise<void>)[]} */
const waiting = [];
let requests = 0;

function startWaiting() {
    while (requests < MOST_REQUESTS && waiting.length > 0) {
        requests++;
        waiting
            .shift()()
            .finally(() => {
                requests--;
                startWaiting();
            });
    }
}

/** A layer's tiles in one style. A tile that leaves the view is cancelled. Fires `status` as tiles come and go. */
export class Tiles extends GridLayer {
    /** @type {Map<HTMLImageElement, {job: Job, pending: boolean, notice?: string}>} */
    #shown = new Map();
    #address;

    /**
     * @param {string} address with {z}, {x} and {y}, and a query
     * @param {object} options Leaflet's
     */
    constructor(address, options) {
        super({ ...options, tileSize: SIZE, keepBuffer: 0, updateWhenIdle: true, updateWhenZooming: false });
        this.#address = address;
        this.on("tileunload", ({ tile }) => {
            this.#shown.get(tile)?.job.cancel();
            this.#shown.delete(tile);
            URL.revokeObjectURL(tile.src);
            this.fire("status");
        });
    }

    /** Leaflet's own answer stays true if the last tile that it waits for is dropped. */
    isLoading() {
        return [...this.#shown.values()].some(({ pending }) => pending);
    }

    /** Why tiles in view are missing or incomplete. */
    notices() {
        return [...this.#shown.values()].flatMap(({ notice }) => notice ?? []);
    }

    getEvents() {
        const events = super.getEvents();
        return {
            ...events,
            // Leaflet would drop the tiles that scrolled away only once another has arrived
            moveend: () => {
                events.moveend.call(this);
                this._pruneTiles();
            },
        };
    }

    createTile({ x, y, z }, done) {
        const tile = { job: new Job(), pending: true };
        const finish = (error) => {
            tile.pending = false;
            done(error, image);
            this.fire("status");
        };
        const image = Object.assign(new Image(), { alt: "", onload: () => finish(null) });
        const address = this.#address.replace("{z}/{x}/{y}", `${z - 1}/${x}/${y}`);
        this.#shown.set(image, tile);
        waiting.push(async () => {
            if (tile.job.cancelled) {
                return;
            }
            try {
                const response = await tile.job.fetch(`${address}&size=${SIZE}`);
                const picture = await response.blob();
                tile.notice = response.headers.get("Map-Notice");
                if (!tile.job.cancelled) {
                    image.src = URL.createObjectURL(picture);
                }
            } catch (error) {
                if (!tile.job.cancelled) {
                    tile.notice = error.message;
                    finish(error);
                }
            }
        });
        startWaiting();
        this.fire("status");
        return image;
    }
}
