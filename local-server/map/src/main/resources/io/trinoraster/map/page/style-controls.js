import { button, element, field, select } from "./dom.js";
import { formatExactly, formatTime } from "./format.js";

/** @typedef {import("./layer.js").Layer} Layer */

const COLOR_MAPS = "viridis magma inferno plasma gray terrain blues greens rdbu rdylgn spectral".split(" ");

/**
 * The controls for a layer's bands, colours, range and time. They follow its style.
 * @param {Layer} layer
 */
export function styleControls(layer) {
    const { raster, times } = layer.description;
    return [
        ...(raster ? bandControls(layer) : valueControls(layer)),
        colorControl(layer),
        rangeControl(layer),
        ...(times.length > 1 ? timeControls(layer) : []),
    ];
}

/**
 * Calls `update` now and whenever the style changes.
 * @param {Layer} layer
 * @param {() => void} update
 */
export function follow(layer, update) {
    layer.addEventListener("restyle", update);
    update();
}

/** @param {Layer} layer */
function bandOptions(layer) {
    return layer.description.bands.map(({ number, name }) => [String(number), name]);
}

/** @param {Layer} layer */
function bandControls(layer) {
    // Three pickers side by side have room for little more than the number
    const options = bandOptions(layer).map(([number, name]) => [number, name === `Band ${number}` ? number : `${number} ${name}`]);
    if (options.length < 2) {
        return [];
    }
    const apply = () => layer.stretch(pickers.slice(0, Number(mode.value)).map((picker) => picker.value));
    const mode = select(
        "Show",
        [
            ["1", "One band"],
            ["3", "Red, green, blue"],
        ],
        String(layer.bands.length),
        apply,
    );
    const pickers = ["Band, or red", "Green", "Blue"].map((label, channel) =>
        select(label, options, layer.bands[channel] ?? String(channel + 1), apply),
    );
    follow(layer, () => {
        pickers[1].hidden = pickers[2].hidden = layer.bands.length < 3;
    });
    return [field("Show", mode), field("Bands", ...pickers)];
}

/** @param {Layer} layer */
function valueControls(layer) {
    const options = [["", "Outlines"], ...bandOptions(layer)];
    const picker = select("Colour by", options, layer.style.bands, (column) => layer.stretch([column]));
    return options.length > 1 ? [field("Show", picker)] : [];
}

/** @param {Layer} layer */
function colorControl(layer) {
    const table = layer.description.colorTable.length > 0 ? [["table", "Colour table"]] : [];
    const options = [...table, ...COLOR_MAPS.map((name) => [name, name])];
    const picker = select("Colours", options, layer.style.colors, (colors) => layer.restyle({ colors }));
    const line = field("Colours", picker);
    follow(layer, () => {
        line.hidden = layer.bands.length !== 1;
        picker.value = layer.style.colors;
    });
    return line;
}

/** @param {Layer} layer */
function rangeControl(layer) {
    const onchange = () => {
        if (min.value !== "" && max.value !== "" && min.valueAsNumber !== max.valueAsNumber) {
            layer.restyle({ min: min.value, max: max.value });
        }
    };
    const [min, max] = ["Minimum", "Maximum"].map((ariaLabel) => element("input", { type: "number", step: "any", ariaLabel, onchange }));
    const line = field(
        "Range",
        min,
        max,
        button("Auto", () => layer.stretch(layer.bands)),
    );
    follow(layer, () => {
        line.hidden = layer.bands.length === 0 || layer.style.colors === "table";
        min.value = formatExactly(Number(layer.style.min));
        max.value = formatExactly(Number(layer.style.max));
    });
    return line;
}

/** @param {Layer} layer */
function timeControls(layer) {
    const { times } = layer.description;
    const label = element("output");
    const describe = (time) => {
        label.value = time ? formatTime(time) : `${times.length} steps`;
        slider.ariaValueText = label.value;
    };
    const slider = element("input", {
        type: "range",
        max: times.length - 1,
        value: Math.max(0, times.indexOf(layer.style.time)),
        ariaLabel: "Time",
        oninput: () => describe(times[slider.value]),
        onchange: () => layer.restyle({ time: times[slider.value] }),
    });
    const all = element("input", { type: "checkbox", onchange: () => layer.restyle({ time: all.checked ? "" : times[slider.value] }) });
    follow(layer, () => {
        all.checked = layer.style.time === "";
        describe(layer.style.time);
    });
    return [field("Time", slider), field("", label, element("label", {}, all, "All at once"))];
}
