import { byId, element } from "./dom.js";
import { formatCell, formatNumber, formatPlace } from "./format.js";
import { Job } from "./job.js";
import { popup } from "./leaflet/leaflet-src.esm.js";
import { plot } from "./plot.js";

/**
 * Shows what the visible layers hold where the map is clicked, or at its centre on Enter.
 * @param {object} map Leaflet's
 * @param {import("./layer-list.js").LayerList} layers
 */
export function inspectOnClick(map, layers) {
    // Leaflet's own focus after a click looks to the browser like the keyboard's
    for (const type of ["pointerdown", "keydown"]) {
        addEventListener(type, () => byId("crosshair").toggleAttribute("hidden", type === "pointerdown"), true);
    }
    map.on("click", ({ latlng }) => inspect(map, layers.visible(), latlng));
    map.on("keydown", ({ originalEvent }) => {
        if (originalEvent.key === "Enter" && originalEvent.target === map.getContainer()) {
            inspect(map, layers.visible(), map.getCenter());
        }
    });
}

async function inspect(map, layers, place) {
    if (layers.length === 0) {
        return;
    }
    const { lng, lat } = place.wrap();
    const waiting = element("div", { className: "hint" }, "Reading…");
    const content = element("div", { className: "inspection" }, element("div", { className: "hint" }, formatPlace({ lng, lat })), waiting);
    const job = new Job();
    const bubble = popup({ minWidth: 280, maxWidth: 280, maxHeight: Math.min(340, map.getSize().y - 90) });
    bubble
        .setLatLng(place)
        .setContent(content)
        .on("remove", () => job.cancel())
        .openOn(map);
    for (const layer of layers) {
        const parts = await job
            .get("inspect", { ...layer.style, layer: layer.key, longitude: lng, latitude: lat, zoom: Math.round(map.getZoom()) })
            .then(
                (found) => describe(layer, found),
                (error) => [element("div", {}, error.message)],
            );
        if (job.cancelled) {
            return;
        }
        waiting.before(element("h3", {}, layer.title), ...parts);
    }
    waiting.remove();
    bubble.update();
}

/**
 * @param {import("./layer.js").Layer} layer
 * @param {{values: (number | null)[], attributes: import("./results.js").TextTable, series: any[][]}} found
 */
function describe(layer, { values, attributes, series }) {
    const pixel = values.map((value, band) => [layer.description.bands[band].name, formatNumber(value)]);
    const rows = attributes.rows.map((row) =>
        row.map((text, column) => [attributes.columns[column].name, formatCell(text, attributes.columns[column].type)]),
    );
    if (pixel.length === 0 && rows.length === 0) {
        return [element("div", { className: "hint" }, "No data here"), ...plot(series, layer.style.time)];
    }
    const more = attributes.cut ? [element("div", { className: "hint" }, "More rows lie here")] : [];
    return [pairs(pixel), ...plot(series, layer.style.time), ...rows.map(pairs), ...more];
}

/** @param {[string, string][]} entries */
function pairs(entries) {
    return element(
        "table",
        {},
        ...entries.map(([name, text]) => element("tr", {}, element("th", { scope: "row" }, name), element("td", {}, text))),
    );
}
