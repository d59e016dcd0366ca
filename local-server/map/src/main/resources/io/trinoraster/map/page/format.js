/**
 * @param {number | string | null} value infinities come as text
 * @param {number} [digits] whole numbers keep all of theirs
 */
export function formatNumber(value, digits = 7) {
    if (typeof value !== "number") {
        return value ?? "no data";
    }
    return String(Number.isInteger(value) ? value : Number(value.toPrecision(digits)));
}

/** @param {string} time as Trino writes it */
export function formatTime(time) {
    return time.replace(/\.0+\b/, "").replace(/ 00:00:00( UTC)?$/, "");
}

/**
 * @param {string | null} text
 * @param {string} type Trino's
 */
export function formatCell(text, type) {
    if (text === null) {
        return "NULL";
    }
    if (type === "double" || type === "real") {
        return String(Number(text));
    }
    return type.startsWith("timestamp") ? formatTime(text) : text;
}

/** @param {{lng: number, lat: number}} place */
export function formatPlace({ lng, lat }) {
    return `${Math.abs(lat).toFixed(5)}° ${lat < 0 ? "S" : "N"}, ${Math.abs(lng).toFixed(5)}° ${lng < 0 ? "W" : "E"}`;
}

/** @param {number} count */
export function formatRows(count) {
    return `${count.toLocaleString("en")} ${count === 1 ? "row" : "rows"}`;
}
