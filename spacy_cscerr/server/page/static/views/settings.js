// The dialog of the profile, the thorough mode, the ignore list and the language.
import { checkAll } from "../checking.js";
import { STRINGS, language, t } from "../language.js";
import { changeWords } from "../review.js";
import { choose, current, isPreparing, setting, state } from "../state.js";
import { html, live, nothing } from "../vendor/libraries.js";
import { banner, iconButton, preparing } from "./parts.js";

const PROFILES = ["auto", "learner", "draft", "published"];
const SHORTCUTS = {
  "F8 / Shift+F8": "key.step",
  Enter: "key.accept",
  Delete: "skip",
  Esc: "key.back",
  "Alt+M": "addNote",
  "Alt+PageDown": "nextFile",
};

const dialog = () => document.getElementById("settings");
export const openSettings = () => dialog().showModal();

function set(choices) {
  choose(choices);
  checkAll();
}

async function addWords(event) {
  event.preventDefault();
  const add = event.target.elements.word.value.split(/[,，、;；]/).filter((word) => word.trim());
  if (await changeWords({ add })) event.target.reset();
}

const profile = (name) => html`<label class="option">
  <input type="radio" name="profile" value=${name} .checked=${live(setting("profile") === name)}
    @change=${() => set({ profile: name })} />
  <span><b>${t(`profile.${name}`)}</b><small>${t(`profileHint.${name}`)}</small></span>
</label>`;

const word = (text) =>
  html`<li>${text}${iconButton("x", t("removeWord", text), () => changeWords({ remove: [text] }))}</li>`;

/** The dialog covers the sheet, which says the same. */
function thoroughState() {
  if (!setting("thorough")) return nothing;
  if (isPreparing()) return preparing();
  return current().problem?.code === "noModel" ? banner(t("noModel")) : nothing;
}

export const settingsDialog =
  () => html`<dialog id="settings" closedby="any" aria-label=${t("settings")}>
  <div class="bar"><h2>${t("settings")}</h2>${iconButton("x", t("close"), () => dialog().close())}</div>
  <fieldset><legend>${t("whose")}</legend><div class="options">${PROFILES.map(profile)}</div></fieldset>
  <label class="switch">
    <span><b>${t("thorough")}</b><small>${t("thoroughHint")}</small></span>
    <input type="checkbox" role="switch" id="thorough" .checked=${live(Boolean(setting("thorough")))}
      @change=${({ target }) => set({ thorough: target.checked })} />
  </label>
  ${thoroughState()}
  <form @submit=${addWords}>
    <label for="word"><b>${t("ignoreList")}</b><small>${t("ignoreListHint")}</small></label>
    <div class="field">
      <input id="word" name="word" required autocomplete="off" placeholder=${t("wordPlaceholder")} />
      <button>${t("addWord")}</button>
    </div>
    <ul class="words">${state.words.map(word)}</ul>
  </form>
  <label class="switch">
    <b>${t("language")}</b>
    <select @change=${({ target }) => set({ lang: target.value })}>
      ${Object.entries(STRINGS).map(
        ([code, { name }]) =>
          html`<option value=${code} .selected=${code === language()}>${name}</option>`,
      )}
    </select>
  </label>
  <details class="wide">
    <summary>${t("shortcuts")}</summary>
    <dl>${Object.entries(SHORTCUTS).map(([keys, label]) => html`<dt>${t(label)}</dt><dd><kbd>${keys}</kbd></dd>`)}</dl>
  </details>
</dialog>`;
