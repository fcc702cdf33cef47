// Not a module: it must run before the first paint, or a chosen theme would flash.
try {
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "auto";
} catch {
  // Storage is off; the system's theme applies.
}
