import { byId } from "./dom.js";
import { Layer } from "./layer.js";
import { layerCard } from "./layer-card.js";

/** The layers on the map, with their cards and what they have to say. */
export class LayerList {
    #map;
    /** @type {Map<Layer, HTMLElement>} */
    #cards = new Map();

    /** @param {object} map Leaflet's */
    constructor(map) {
        this.#map = map;
        addEventListener("pagehide", (event) => event.persisted || this.#removeAll([...this.#cards.keys()]));
    }

    /** The newest first. */
    visible() {
        return [...this.#cards.keys()].filter((layer) => layer.visible).reverse();
    }

    /**
     * Puts a query's layers in the place of those that are not kept.
     * @param {Record<string, import("./layer.js").Description>} descriptions by their keys
     * @param {string} [table] the table that was picked
     */
    replace(descriptions, table) {
        const entries = Object.entries(descriptions);
        if (entries.length === 0) {
            return;
        }
        this.#map.closePopup();
        this.#removeAll([...this.#cards.keys()].filter((layer) => !layer.kept));
        const title = ({ column }) => (table && entries.length === 1 ? table : column);
        const layers = entries.map(([key, description]) => new Layer(this.#map, key, title(description), description));
        const placed = layers.find((layer) => layer.bounds);
        // A query that is being refined keeps the view
        if (placed && (table || !this.#isInView(placed))) {
            placed.zoomTo();
        }
        const firstRaster = layers.find((layer) => layer.description.raster);
        for (const layer of layers) {
            layer.addEventListener("status", () => this.#showStatus());
            layer.show(layer === firstRaster || !layer.description.raster);
            this.#cards.set(
                layer,
                layerCard(layer, () => this.#removeAll([layer])),
            );
            byId("layers").prepend(this.#cards.get(layer));
        }
        this.#showStatus();
    }

    /**
     * Whether the view lies on a layer, and is not much larger.
     * @param {Layer} layer
     */
    #isInView({ bounds }) {
        return this.#map.getBounds().intersects(bounds) && this.#map.getZoom() >= this.#map.getBoundsZoom(bounds) - 1;
    }

    /** @param {Layer[]} layers */
    #removeAll(layers) {
        for (const layer of layers) {
            this.#cards.get(layer).remove();
            this.#cards.delete(layer);
            layer.show(false);
        }
    }

    #showStatus() {
        const layers = this.visible();
        byId("loading").hidden = !layers.some((layer) => layer.loading);
        byId("notice").textContent = [...new Set(layers.flatMap((layer) => layer.notices))].join("\n");
    }
}
