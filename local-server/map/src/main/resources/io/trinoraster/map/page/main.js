import { byId, element } from "./dom.js";
import { Editor } from "./editor.js";
import { formatPlace } from "./format.js";
import { inspectOnClick } from "./inspector.js";
import { Job } from "./job.js";
import { LayerList } from "./layer-list.js";
import { control, map as createMap, tileLayer } from "./leaflet/leaflet-src.esm.js";
import { showResults } from "./results.js";
import { TableList } from "./table-list.js";

const map = createMap("map", { center: [20, 0], zoom: 2, minZoom: 1, maxZoom: 24, zoomSnap: 0.25, fadeAnimation: false });
map.attributionControl.setPrefix(false);
control.scale({ imperial: false }).addTo(map);
map.on("mousemove moveend", ({ latlng = map.getCenter() }) => {
    byId("position").textContent = formatPlace(latlng.wrap());
});

const layers = new LayerList(map);
inspectOnClick(map, layers);

const tables = new TableList(({ sql, name }) => editor.run(sql, name));
const editor = new Editor((outcome, table) => {
    showResults(outcome.table);
    layers.replace(outcome.layers, table);
    if (!table) {
        tables.unmark();
    }
    // Such a statement may have made or dropped a table
    if (outcome.updateCount >= 0) {
        tables.load();
    }
});
tables.load();

const { baseMap, baseMapCredit } = await new Job().get("settings");
if (baseMap) {
    // Leaflet takes the credit as markup
    const attribution = element("span", {}, baseMapCredit).innerHTML;
    tileLayer(baseMap, { attribution, maxNativeZoom: 19, maxZoom: 24, zIndex: 0 }).addTo(map);
}
