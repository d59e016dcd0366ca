import { formatNumber, formatTick, formatTime } from "./format.js";
import { CHANNEL_COLORS } from "./legend.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [280, 120, 44, 274, 8, 100];
const LINE_COLOR = "#17696a";

/**
 * Values over time, with a gap where there is none.
 * @param {[string, ...(number | null)[]][]} series each time with its values
 * @param {string} shownTime is marked
 * @returns {SVGElement[]} nothing if there is no series to speak of
 */
export function plot(series, shownTime) {
    const values = series.flatMap((step) => step.slice(1)).filter(Number.isFinite);
    if (series.length < 2 || values.length === 0) {
        return [];
    }
    const instants = series.map(([time]) => Date.parse(`${time.split(" ", 2).join("T")}${time.includes(" ") ? "Z" : ""}`));
    const places = instants.every(Number.isFinite) ? instants : [...series.keys()];
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const x = (step) => scale(places[step], places[0], places.at(-1), LEFT + 4, RIGHT);
    const y = (value) => scale(value, low, high, BOTTOM - 4, TOP);
    const label = (text, left, top, anchor) => shape("text", { x: left, y: top, "text-anchor": anchor }, text);
    const shown = series.findIndex(([time]) => time === shownTime);

    const chart = shape(
        "svg",
        { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${series.length} times, with values from ${low} to ${high}` },
        shape("path", { d: `M${LEFT} ${TOP}V${BOTTOM}H${RIGHT}`, fill: "none", stroke: "#bfc7d0" }),
        shape("path", { d: shown < 0 ? "" : `M${x(shown)} ${TOP}V${BOTTOM}`, stroke: "#5c6875", "stroke-dasharray": "2 3" }),
        label(formatTick(high, 3), LEFT - 4, TOP + 4, "end"),
        label(formatTick(low, 3), LEFT - 4, BOTTOM, "end"),
        label(formatTime(series[0][0]).slice(0, 16), LEFT, HEIGHT - 5, "start"),
        label(formatTime(series.at(-1)[0]).slice(0, 16), RIGHT, HEIGHT - 5, "end"),
    );
    const lines = series[0].length - 1;
    for (let line = 1; line <= lines; line++) {
        const color = lines === 3 ? CHANNEL_COLORS[line - 1] : LINE_COLOR;
        let path = "";
        series.forEach((step, index) => {
            if (Number.isFinite(step[line])) {
                path += `${Number.isFinite(series[index - 1]?.[line]) ? "L" : "M"}${x(index)} ${y(step[line])}`;
                const tip = shape("title", {}, `${formatTime(step[0])}: ${formatNumber(step[line])}`);
                chart.append(shape("circle", { cx: x(index), cy: y(step[line]), r: series.length > 60 ? 1 : 2.5, fill: color }, tip));
            }
        });
        chart.prepend(shape("path", { d: path, fill: "none", stroke: color, "stroke-width": 1.5 }));
    }
    return [chart];
}

function scale(value, low, high, from, to) {
    return from + (to - from) * (high === low ? 0.5 : (value - low) / (high - low));
}

function shape(tag, attributes, ...children) {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) {
        node.setAttribute(name, value);
    }
    node.append(...children);
    return node;
}
