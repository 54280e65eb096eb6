// Runs inside the window. It finds things as a person does: by their words, in the topmost dialog.
window.driven = (() => {
  const words = (element) => (element?.textContent ?? "").replace(/\s+/g, " ").trim();
  const top = () =>
    [...document.querySelectorAll("dialog[open]")].sort((a, b) => a.opened - b.opened).at(-1) ??
    document.body;
  const scopes = (within) => (within ? [...top().querySelectorAll(within)] : [top()]);
  const labels = (element) => [
    element.getAttribute("aria-label"),
    ...[...(element.labels ?? [])].map((label) =>
      words(label.querySelector("span:not(.tag), strong") ?? label),
    ),
    element.matches("button") ? words(element) : null,
    element.matches("button") ? words(element.querySelector("strong, .clip")) : null,
  ];
  let opened = 0;
  const showModal = HTMLDialogElement.prototype.showModal;
  HTMLDialogElement.prototype.showModal = function () {
    this.opened = ++opened;
    showModal.call(this);
  };

  // All that the core sends to the web view, for the tests that look for secrets in it.
  const received = [window.boot.textContent];
  const failures = [];
  const { fetch } = window;
  window.fetch = async (...request) => {
    const response = await fetch(...request);
    if (window.driven.records) received.push(await response.clone().text());
    return response;
  };
  addEventListener("error", (event) => failures.push(event.message));
  addEventListener("unhandledrejection", (event) =>
    failures.push(JSON.stringify(event.reason) + event.reason),
  );
  addEventListener("securitypolicyviolation", (event) => failures.push(`CSP: ${event.violatedDirective}`));

  let lastCall = 1e6;
  return {
    received,
    failures,
    records: true,
    text: (within) =>
      scopes(within)
        .map((scope) => scope.innerText)
        .join("\n"),
    find(name, kinds, within) {
      const all = scopes(within)
        .flatMap((scope) => [...scope.querySelectorAll(kinds)])
        .filter((element) => !element.disabled);
      const found =
        all.findLast((element) => labels(element).includes(name)) ??
        all.find((element) => labels(element).some((label) => label?.startsWith(name)));
      found?.scrollIntoView({ block: "center" });
      return found ?? null;
    },
    unfold: () =>
      top()
        .querySelectorAll("button[aria-expanded=false]")
        .forEach((fold) => fold.click()),
    call: (request) =>
      window.__TAURI_INTERNALS__.invoke("call", { id: ++lastCall, request }).catch((error) => ({ error })),
  };
})();
