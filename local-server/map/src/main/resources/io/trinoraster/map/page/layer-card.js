import { button, element, field, select } from "./dom.js";
import { legend } from "./legend.js";
import { follow, styleControls } from "./style-controls.js";

/**
 * A layer's entry in the side panel.
 * @param {import("./layer.js").Layer} layer
 * @param {() => void} onRemove
 */
export function layerCard(layer, onRemove) {
    const visible = element("input", { type: "checkbox", checked: layer.visible, onchange: () => layer.show(visible.checked) });
    const toggleKept = () => {
        layer.kept = !layer.kept;
        keep.ariaPressed = String(layer.kept);
    };
    const keep = button("Keep", toggleKept, { ariaPressed: "false", title: "Keep this layer when another query runs" });
    const header = element(
        "header",
        { className: "row" },
        element("label", { className: "row title", title: layer.title }, visible, element("span", {}, layer.title)),
        button("Zoom", () => layer.zoomTo()),
        keep,
        button("×", onRemove, { ariaLabel: "Remove", title: "Remove" }),
    );
    const opacity = element("input", { type: "range", value: 100, ariaLabel: "Opacity", oninput: () => layer.fade(opacity.value / 100) });
    const key = element("div", { className: "legend" });
    follow(layer, () => key.replaceChildren(...legend(layer)));
    // Variables differ in their bands and times
    const controls = element("div", { className: "controls" }, ...styleControls(layer));
    layer.addEventListener("variable", () => controls.replaceChildren(...styleControls(layer)));
    const addresses = element(
        "details",
        {},
        element("summary", {}, "Addresses for QGIS and dashboards"),
        addressField(layer, "XYZ", "{z}/{x}/{y}.png"),
        addressField(layer, "TileJSON", "tiles.json"),
    );
    return element(
        "article",
        { className: "layer", ariaLabel: layer.title },
        header,
        ...variableControls(layer),
        key,
        controls,
        field("Opacity", opacity),
        addresses,
    );
}

/** @param {import("./layer.js").Layer} layer */
function variableControls(layer) {
    const { variables, variable } = layer.description;
    const options = variables.map((name, index) => [String(index), name]);
    const picker = select("Variable", options, String(variable), async (index) => {
        await layer.pickVariable(index);
        // It may have failed
        picker.value = layer.description.variable;
    });
    return options.length > 0 ? [field("Variable", picker)] : [];
}

/**
 * @param {import("./layer.js").Layer} layer
 * @param {string} kind
 * @param {string} file
 */
function addressField(layer, kind, file) {
    const text = element("input", { type: "text", readOnly: true, ariaLabel: `${kind} address`, onfocus: () => text.select() });
    follow(layer, () => {
        text.value = layer.address(file);
    });
    return field(
        kind,
        text,
        button("Copy", () => navigator.clipboard.writeText(text.value)),
    );
}
