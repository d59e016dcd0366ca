import { element } from "./dom.js";
import { formatTick } from "./format.js";

export const CHANNEL_COLORS = ["#d6336c", "#2b8a3e", "#1c7ed6"];

/**
 * What a layer's colours mean in its present style.
 * @param {import("./layer.js").Layer} layer
 * @returns {Node[]}
 */
export function legend({ style, bands, description }) {
    if (bands.length === 0) {
        return [];
    }
    if (bands.length === 3) {
        return [swatches(bands.map((band, channel) => [CHANNEL_COLORS[channel], description.bands[band - 1].name]))];
    }
    if (style.colors === "table") {
        return [swatches(description.classes.map((value) => [description.colorTable[value], String(value)]))];
    }
    const [min, max] = [Number(style.min), Number(style.max)];
    const ticks = [min, (min + max) / 2, max].map((value) => element("span", {}, formatTick(value, 5)));
    return [
        element("img", { src: `ramp?${new URLSearchParams({ colors: style.colors })}`, alt: `The colours of ${style.colors}` }),
        element("div", { className: "row" }, ...ticks),
    ];
}

/** @param {[string, string][]} entries colours with their labels */
function swatches(entries) {
    const items = entries.map(([color, label]) => {
        const swatch = element("span", { className: "swatch" });
        swatch.style.backgroundColor = color;
        return element("li", {}, swatch, label);
    });
    return element("ul", {}, ...items);
}
