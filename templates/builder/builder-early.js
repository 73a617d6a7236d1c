// Runs before the page is drawn. It is no module, since a browser runs none from a disk.

document.documentElement.classList.toggle("on-disk", location.protocol === "file:");
try {
  // The rules' own pages keep the choice of light or dark under the same name.
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
} catch {
  // Storage may be refused. Then the system's choice stands.
}
