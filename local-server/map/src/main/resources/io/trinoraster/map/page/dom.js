/** Builds elements. Strings always become text, never markup. */

/**
 * @param {string} tag
 * @param {object} [properties]
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
export function element(tag, properties = {}, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children);
    return node;
}

/** @param {string} id */
export function byId(id) {
    return document.getElementById(id);
}

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {object} [properties]
 */
export function button(label, onclick, properties = {}) {
    return element("button", { type: "button", onclick, ...properties }, label);
}

/**
 * @param {string} label
 * @param {[string, string][]} options values with their labels
 * @param {string} value
 * @param {(value: string) => void} onPick
 */
export function select(label, options, value, onPick) {
    const choices = options.map(([key, text]) => new Option(text, key, false, key === value));
    return element("select", { ariaLabel: label, onchange: (event) => onPick(event.target.value) }, ...choices);
}

/**
 * A line of controls with a caption.
 * @param {string} caption
 * @param {...Node} controls
 */
export function field(caption, ...controls) {
    return element("div", { className: "field" }, element("span", {}, caption), ...controls);
}
