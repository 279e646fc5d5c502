// Small pieces that several views use. Values in a template stay text, whatever they hold.
import { t } from "../language.js";
import { html } from "../vendor/libraries.js";

export const icon = (name) =>
  html`<svg class="icon" aria-hidden="true"><use href="#icon-${name}"></use></svg>`;

export const iconButton = (name, label, action, isDisabled = false) =>
  html`<button type="button" class="plain square" title=${label} aria-label=${label}
    ?disabled=${isDisabled} @click=${action}>${icon(name)}</button>`;

export const spinner = html`<span class="spinner" aria-hidden="true"></span>`;

export const banner = (text, detail) =>
  html`<p class="banner" role="alert">${icon("circle-alert")}<span>${text} <small>${detail}</small></span></p>`;

export const preparing = () =>
  html`<p class="banner preparing" role="status">${spinner}<span>${t("preparing")}</span></p>`;
