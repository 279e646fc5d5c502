// The page's language: the user's choice, or else the browser's.
import { state } from "./state.js";
import en from "./strings/en.js";
import zhHant from "./strings/zh-hant.js";
import zh from "./strings/zh.js";

export const STRINGS = { zh, "zh-hant": zhHant, en };

const preferred = navigator.languages.find((tag) => /^(zh|en)\b/i.test(tag)) ?? "en";
const { script } = new Intl.Locale(preferred).maximize();
const browsers = { Hans: "zh", Hant: "zh-hant" }[script] ?? "en";

export const language = () => state.choices.lang || state.server.lang || browsers;

export function t(key, ...values) {
  const string = STRINGS[language()][key];
  return typeof string === "function" ? string(...values) : string;
}
