// The page's side of the service worker: keeping a release for offline use, and changing to the next.

const script = document.querySelector("meta[name=service-worker]")?.content; // built sites only
const container = script && serviceWorkers();
const SETTLED = 2000; // ms from the solver's start to the precache, so that the two do not compete

let waiting = null; // the next release's service worker, once it has all its files
let replaced = false; // another tab has changed to the next release
let applying = false;
let announce;
const announced = new Promise((resolve) => (announce = resolve));

function serviceWorkers() {
  try {
    return navigator.serviceWorker;
  } catch {
    return undefined; // storage is denied
  }
}

export function keepOffline() {
  setTimeout(async () => {
    try {
      if (container) await (await container.register(script))?.update();
    } catch {
      // Offline, or storage is denied: the page works all the same.
    }
  }, SETTLED);
}

export function onUpdate(callback) {
  announced.then(() => callback());
}

export function applyUpdate() {
  applying = true;
  if (waiting && !replaced) waiting.postMessage("activate");
  else location.reload();
}

// A page whose release is gone must not take files from the next one.
export function reloadIfReplaced() {
  if (replaced) location.reload();
  return replaced;
}

function watch(registration) {
  const follow = (worker) =>
    worker?.addEventListener("statechange", () => {
      if (worker.state !== "installed" || !registration.active) return;
      waiting = worker;
      announce();
    });
  follow(registration.installing);
  registration.addEventListener("updatefound", () => follow(registration.installing));
  waiting = registration.waiting;
  if (waiting && container.controller) applyUpdate(); // a page just opened has nothing to lose
}

if (container) {
  let controlled = Boolean(container.controller);
  container.addEventListener("controllerchange", () => {
    replaced = controlled;
    controlled = true;
    if (applying) location.reload();
    else if (replaced) announce();
  });
  container.ready.then(watch, () => {});
}
