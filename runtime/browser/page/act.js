/**
 * Operating a control. Events go straight to the element, and never through the mouse or the keyboard, where a consent
 * banner that lies over the page or holds the focus would get them.
 */

/** @typedef {{error: "missing" | "changed" | "no_hit", detail: string}} Refusal */
/** @typedef {"fill" | "select" | "click" | "follow" | "press"} Operation */
/** @typedef {HTMLElement & Partial<Pick<HTMLInputElement, "type" | "name" | "form" | "value" | "checked">>} Control */

const BUBBLING = { bubbles: true, cancelable: true, composed: true };

/**
 * @template Where
 * @param {{type: "scroll"} | {type: Operation, target: Where, value?: string}} action
 * @param {(target: Where) => {element: Element} | Refusal} locate
 * @returns {Promise<Refusal | void>}
 */
export async function act(action, locate) {
  if (action.type === "scroll") return scrollToEnd();
  const found = await locate(action.target);
  if ("error" in found) return { error: found.error, detail: String(found.detail) };
  const operations = { fill: fillIn, select: chooseOption, click: clickOn, follow: clickOn, press: pressEnter };
  return operations[action.type](/** @type {Control} */ (found.element), action.value ?? "");
}

/** @param {Control} element @param {string} text @returns {Refusal | void} */
function fillIn(element, text) {
  if (element.type === "password") return { error: "changed", detail: "it now asks for a password" };
  element.focus();
  const key = [...text].at(-1) ?? "Backspace";
  sendKey(element, "keydown", key);
  if (element.isContentEditable) element.textContent = text;
  else setValue(element, text);
  element.dispatchEvent(new InputEvent("input", { ...BUBBLING, inputType: "insertText", data: text }));
  sendKey(element, "keyup", key);
  element.dispatchEvent(new Event("change", BUBBLING));
}

/** Frameworks put a setter on the element itself, to overlook the changes that scripts make. */
function setValue(/** @type {Control} */ element, /** @type {string} */ value) {
  Reflect.set(Object.getPrototypeOf(element), "value", value, element);
}

/** @param {Control} element @param {string} value @returns {Refusal | void} */
function chooseOption(element, value) {
  /** @type {Refusal} */
  const gone = { error: "changed", detail: `it has no option ${JSON.stringify(value)}` };
  if (element.localName === "select") {
    const { options } = /** @type {HTMLSelectElement} */ (element);
    if (![...options].some((option) => option.value === value)) return gone;
    setValue(element, value);
    for (const type of ["input", "change"]) element.dispatchEvent(new Event(type, BUBBLING));
    return;
  }
  const group = groupOf(element);
  const isLoneBox = group.length === 1 && element.type !== "radio";
  const box = isLoneBox ? group[0] : group.find((member) => member.value === value);
  if (!box) return gone;
  const isTicked = box.checked || box.getAttribute("aria-checked") === "true";
  if (isTicked === (isLoneBox && value === "false")) clickOn(box);
}

/**
 * The radio buttons or checkboxes that share a name with this one, or that lie within it.
 * @param {Control} element
 * @returns {Control[]}
 */
export function groupOf(element) {
  const within = [...element.querySelectorAll("input[type=radio], input[type=checkbox]")];
  if (within.length) return /** @type {Control[]} */ (within);
  if (!element.name) return [element];
  const inputs = [.../** @type {Document | ShadowRoot} */ (element.getRootNode()).querySelectorAll("input")];
  return inputs.filter((input) => input.name === element.name && input.form === element.form);
}

/** @param {Control} element */
function clickOn(element) {
  keepInThisPage(element.form ?? element.closest("a"));
  element.scrollIntoView({ block: "center", behavior: "instant" });
  const { x, y, width, height } = element.getBoundingClientRect();
  const view = element.ownerDocument.defaultView;
  const at = { ...BUBBLING, view, detail: 1, clientX: x + width / 2, clientY: y + height / 2, pointerType: "mouse" };
  element.dispatchEvent(new PointerEvent("pointerdown", { ...at, buttons: 1, isPrimary: true }));
  if (element.dispatchEvent(new MouseEvent("mousedown", { ...at, buttons: 1 }))) element.focus();
  element.dispatchEvent(new PointerEvent("pointerup", { ...at, isPrimary: true }));
  element.dispatchEvent(new MouseEvent("mouseup", at));
  element.dispatchEvent(new PointerEvent("click", at));
}

/** @param {Control} element */
function pressEnter(element) {
  element.focus();
  if (sendKey(element, "keydown", "Enter") && sendKey(element, "keypress", "Enter")) {
    if (element.matches("a, button, summary")) clickOn(element);
    else if (element.localName === "input" && element.form) submitImplicitly(element.form);
    if (element.type === "search") element.dispatchEvent(new Event("search", BUBBLING));
  }
  sendKey(element, "keyup", "Enter");
}

/** What a browser does on Enter. A form's own properties are hidden by fields of the same name. */
function submitImplicitly(/** @type {HTMLFormElement} */ form) {
  keepInThisPage(form);
  const fields = /** @type {Control[]} */ ([...Reflect.get(HTMLFormElement.prototype, "elements", form)]);
  const button = fields.find((field) => field.type === "submit");
  if (button) button.click();
  else HTMLFormElement.prototype.requestSubmit.call(form);
}

/** A pop-up would be closed unread. */
function keepInThisPage(/** @type {Element | null} */ linkOrForm) {
  if (linkOrForm && Element.prototype.getAttribute.call(linkOrForm, "target") === "_blank") {
    Element.prototype.removeAttribute.call(linkOrForm, "target");
  }
}

/** @returns {boolean} Whether the page lets the key have its usual effect. */
function sendKey(/** @type {Control} */ element, /** @type {string} */ type, /** @type {string} */ key) {
  // Older listeners read the number, and leave alone keys such as the arrows, which share theirs with punctuation.
  const keyCode = { Enter: 13, Backspace: 8 }[key] ?? (/^[a-z0-9 ]$/i.test(key) ? key.toUpperCase().charCodeAt(0) : 65);
  const code = key.length > 2 ? key : "";
  const charCode = type === "keypress" ? keyCode : 0;
  return element.dispatchEvent(new KeyboardEvent(type, { ...BUBBLING, key, code, keyCode, charCode, which: keyCode }));
}

function scrollToEnd() {
  const area = (/** @type {Element} */ element) => element.clientWidth * element.clientHeight;
  const scrolls = (/** @type {Element} */ element) =>
    element.scrollHeight > element.clientHeight && /auto|scroll/.test(getComputedStyle(element).overflowY);
  const [largest] = [...elementsBelow(document)].filter(scrolls).sort((one, other) => area(other) - area(one));
  for (const part of [largest, document.scrollingElement]) {
    part?.scrollTo({ top: part.scrollHeight, behavior: "instant" });
  }
}

/** @param {Document | ShadowRoot} root @returns {Generator<Element>} */
function* elementsBelow(root) {
  for (const element of root.querySelectorAll("*")) {
    yield element;
    if (element.shadowRoot) yield* elementsBelow(element.shadowRoot);
  }
}
