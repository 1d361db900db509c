// Runs first, inside the shell and in ES5, so that no browser and no line is left with a blank page.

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
