// Loaded before the page is drawn, so that a chosen theme never flashes the other.
{
  const root = document.documentElement;
  const system = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  root.dataset.theme = localStorage.getItem("passado.theme") ?? "";

  addEventListener("click", (event) => {
    if (!event.target.closest?.("#theme")) return;
    const other = (root.dataset.theme || system()) === "dark" ? "light" : "dark";
    root.dataset.theme = other === system() ? "" : other;
    localStorage.setItem("passado.theme", root.dataset.theme);
  });
}
