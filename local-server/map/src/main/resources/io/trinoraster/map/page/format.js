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

/**
 * For a scale, which has room for only a few digits.
 * @param {number} value
 * @param {number} digits
 */
export function formatTick(value, digits) {
    const text = formatNumber(value, digits);
    return text.length > digits + 4 ? Number(value.toPrecision(digits)).toExponential() : text;
}

/**
 * For a narrow field, where a long row of zeros would be cut off.
 * @param {number} value
 */
export function formatExactly(value) {
    const [plain, exponential] = [String(value), value.toExponential()];
    return plain.length > 8 && exponential.length < plain.length ? exponential : plain;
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
