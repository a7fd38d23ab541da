// Light or dark: the system's choice, unless this browser has been given its own.

const THEME = "weakspot-theme";

export const theme = () => localStorage.getItem(THEME) ?? "system";

export function setTheme(name = theme()) {
  localStorage.setItem(THEME, name);
  document.documentElement.dataset.theme = name;
}
