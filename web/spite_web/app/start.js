// Runs first, inside the shell and in ES5, so that no browser and no connection is left with a blank page.
// It also chooses the theme, which a module would do too late for the first paint.

// biome-ignore lint/complexity/useArrowFunction: ES5 has none
(function () {
  var root = document.documentElement;
  var modern =
    window.HTMLDialogElement &&
    window.BroadcastChannel &&
    window.Intl &&
    Intl.ListFormat &&
    window.CSS &&
    CSS.supports("aspect-ratio", "1");
  if (!modern) return root.setAttribute("data-old", "");
  var failed = false;
  var daylight = matchMedia("(prefers-color-scheme: light)");
  var chosen = "";

  function showTheme() {
    var theme = chosen || (daylight.matches ? "light" : "felt");
    var meta = /** @type {Element} */ (document.querySelector("meta[name=theme-color]"));
    root.setAttribute("data-theme", theme);
    meta.setAttribute("content", theme === "light" ? "#ffffff" : "#082b26");
  }
  try {
    chosen = JSON.parse(localStorage.getItem("spite.settings") || "{}").theme;
  } catch (_refused) {
    // The device's theme stands.
  }
  showTheme();
  daylight.addEventListener("change", showTheme);
  addEventListener("settings", function changed(event) {
    if (event instanceof CustomEvent) chosen = event.detail.theme;
    showTheme();
  });

  // New Game is on the page before the script that deals. That script finds the button marked.
  addEventListener("click", function keepPress(event) {
    var early = event.target instanceof Element && event.target.closest(".early");
    if (early) early.setAttribute("aria-busy", "true");
  });

  // Only once the server answers: a reload without it would give the browser's own error page.
  function reloadSoon() {
    var probe = new XMLHttpRequest();
    probe.open("GET", "/healthz");
    probe.timeout = 10000;
    probe.onloadend = function answered() {
      if (probe.status === 200) location.reload();
      else reloadSoon();
    };
    setTimeout(probe.send.bind(probe), 2000);
  }

  /** @param {Event} event */
  function noteLoss(event) {
    if (failed || !(event.target instanceof Element && event.target.hasAttribute("data-first"))) return;
    failed = true;
    reloadSoon();
  }
  addEventListener("error", noteLoss, true);
})();
